//! Logs of other games, as games print them and spreadsheets save them.

use surefoot::{Buttons, Vec2, vec2};
use surefoot_files::{Memory, Result, trace};

fn load(text: &str) -> Result<Vec<(f64, Vec2, Buttons)>> {
    trace::load(&Memory::new().with("log.csv", text), "log.csv")
}

#[test]
fn every_way_of_saving_gives_the_same_rows() {
    let wanted = [
        (0.0, vec2(1200.0, -4.5), Buttons::empty()),
        (0.25, vec2(1202.5, -9.0), Buttons::RIGHT | Buttons::JUMP),
    ];
    for text in [
        "time,x,y,held\n0,1200,-4.5,\n0.25,1202.5,-9,right jump\n",
        "\u{feff}Take 3\r\n\r\nHeld;Y;X;Time (s)\r\n-;-4,5;1.200;0\r\nRight+Jump;-9;1.202,5;0,25",
        "frame\tt_ms\tpos.x\tpos.y\tbuttons\n1\t0\t1200\t-4.5\n# jump\n2\t250\t1202.5\t-9\tright|jump",
        "time,x,y,held\n0,1200,-4.5,none\nLevel loaded\ntime,x,y,held\n0.25,1202.5,-9,right,jump",
        "time,x,y,left,right,jump\n0,1200,-4.5,0,0,False\n0.25,1202.5,-9,0,1.0,True\n,,,,,\n",
    ] {
        assert_eq!(load(text).unwrap(), wanted, "{text}");
    }
}

#[test]
fn what_is_unclear_is_refused_with_its_line() {
    for (text, line, hint) in [
        ("frame,x,y,held\n0,1,2,", 1, "column time is missing"),
        ("time,x,y,X,held\n0,1,2,3,", 1, "mean the same"),
        ("time,x,y,held\n0,1,2,\n1,1,2,jmup", 3, "\"jump\""),
        ("time,x,y,held\n0,1,2,\n1,1", 3, "not a number"),
        ("time,x,y,held\n0,5,1,5,2,0,left", 2, "more cells"),
        ("time;x;y;held\n1;1,200;2;", 2, "fraction or thousands"),
    ] {
        let error = load(text).unwrap_err();
        assert_eq!(error.place().map(|place| place.line), Some(line), "{error}");
        assert!(error.to_string().contains(hint), "{error}");
    }
}
