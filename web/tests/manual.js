// The manual as a reader meets it.

const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { Visitor, launch, serve } = require("./visitor.js");

let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), serve()])));
after(async () => {
  await browser?.close();
  server?.close();
});

// Each story starts on the first page, and must leave no error in the console.
function story(name, tell) {
  test(name, async () => {
    const visitor = await Visitor.of(browser);
    await visitor.page.goto(`http://127.0.0.1:${server.address().port}/`);
    await tell(visitor, visitor.page);
    assert.deepEqual(visitor.errors, []);
    await visitor.page.context().close();
  });
}

story("the first page is the README, and leads to the playground", async (visitor, page) => {
  await page.locator("main").getByRole("heading", { name: "Surefoot", exact: true }).waitFor();
  await visitor.photograph("manual");
  await page.getByRole("link", { name: "Open the playground in your browser" }).click();
  await page.getByLabel("The Surefoot playground").waitFor();
  await page.locator("main").waitFor({ state: "hidden" });
});

story("a search finds a key, and opens its page", async (visitor, page) => {
  await page.getByLabel("Toggle Searchbar").click();
  await page.locator("#mdbook-searchbar:focus").waitFor();
  await page.keyboard.type("coyote time");
  const found = page.locator("#mdbook-searchresults a[href^='tuning.html']").first();
  await found.waitFor();
  await visitor.photograph("manual-search");
  await found.click();
  await page.locator("main mark", { hasText: "coyote" }).first().waitFor();
});

story("a link to a source file shows that file", async (visitor, page) => {
  await page.locator("nav a[href='contributing.html']", { hasText: "Contributing" }).click();
  await page.locator("main").getByRole("link", { name: "moves/slide.rs" }).click();
  await page.locator("main pre", { hasText: "struct Sliding" }).waitFor();
  await visitor.photograph("manual-source");
});
