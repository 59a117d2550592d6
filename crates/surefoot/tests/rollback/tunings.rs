use serde_json::json;
use surefoot::Tuning;

use crate::yard::{through_json, through_postcard};

#[test]
fn every_preset_comes_back_the_same() {
    for name in Tuning::preset_names() {
        let tuning = Tuning::preset(name).unwrap().scaled(1.7).unwrap();
        assert_eq!(through_postcard(&tuning), tuning, "{name}");
        assert_eq!(through_json(&tuning), tuning, "{name}");
    }
}

#[test]
fn a_key_that_the_data_lacks_is_as_in_plain() {
    let read: Tuning =
        serde_json::from_value(json!({ "v1": { "keys": { "jump.height": 70 } } })).unwrap();
    let mut expected = Tuning::plain();
    expected.jump.height = 70.0;
    assert_eq!(read, expected);
}

#[test]
fn a_wrong_key_or_value_is_named() {
    for (key, value) in
        [("jump.height", json!(-1)), ("jump.colour", json!(1)), ("run.speed", json!("fast"))]
    {
        let error = serde_json::from_value::<Tuning>(json!({ "v1": { "keys": { key: value } } }))
            .unwrap_err();
        assert!(error.to_string().contains(key), "{error}");
    }
}
