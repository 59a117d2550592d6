use serde_json::json;

use crate::desk::{Desk, SPAWN};

#[test]
fn a_level_gives_its_size_its_rules_and_the_games_entities() {
    let desk = Desk::new();
    desk.level(
        "cave.tmx",
        &format!(r#"{SPAWN}<object id="3" type="Merchant" x="9" y="9" width="4" height="4"/>"#),
    );
    let found = &desk.json("inspect cave.tmx")[0];
    assert_eq!(
        json!([found["size"], found["tile"], found["spawn"]]),
        json!([[640.0, 192.0], [16.0, 16.0], [40.0, 160.0]])
    );
    assert_eq!(found["entities"][0]["class"], "Merchant");
    let text = desk.says("inspect cave.tmx");
    assert!(text.contains("solid, by the vocabulary") && text.contains("1 × Merchant"), "{text}");
}

#[test]
fn a_tuning_gives_what_it_changes() {
    let desk = Desk::new();
    desk.write(
        "hero.toml",
        "preset = 'plain'\njump.height = 64\n[sets.ice]\nsurfaces = 'ice'\nrun.speed = 9",
    );
    let found = &desk.json("inspect hero.toml")[0];
    assert_eq!(
        (&found["values"], &found["sets"][0]["name"]),
        (&json!({ "jump.height": 64.0 }), &json!("ice"))
    );
    assert!(desk.says("inspect hero.toml").contains("jump.height = 64  (the preset has 50)"));
    assert!(desk.says("keys jump.height --tuning hero.toml").starts_with("jump.height = 64 px"));
    assert_eq!(desk.says("schema"), surefoot_files::tuning::schema());
}

#[test]
fn animation_files_list_their_animations() {
    let desk = Desk::new();
    desk.write("hero.achx", "<AnimationChainArraySave><AnimationChain><Name>Bow</Name></AnimationChain></AnimationChainArraySave>");
    desk.write("rows.toml", "[[row]]\nclip = 'Bow'\ngrounded = true");
    for name in ["hero.achx", "rows.toml"] {
        assert_eq!(desk.json(&format!("inspect {name}"))[0]["animations"][0]["name"], "Bow");
        assert!(desk.says(&format!("inspect {name}")).contains("Bow"));
    }
}
