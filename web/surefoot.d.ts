// What `loader.js` uses of the script that `web/build` generates.
export default function start(options: { module_or_path: Response }): Promise<unknown>;
