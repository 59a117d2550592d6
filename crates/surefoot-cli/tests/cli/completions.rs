//! `surefoot completions`.

use crate::desk::Desk;

#[test]
fn every_shell_is_told_the_commands_and_their_options() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = desk.says(&format!("completions {shell}"));
        assert!(script.contains("measure") && script.contains("tick-rate"), "{shell}");
        assert!(!script.contains("\\u00"), "{shell}'s script was escaped");
    }
}

#[test]
fn an_unknown_shell_is_refused_with_those_that_are_known() {
    Desk::new().refuses("completions bsah", &["bsah", "bash", "powershell"]);
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_presets_and_files() {
    let desk = Desk::new();
    desk.write("completions.bash", desk.says("completions bash"));
    let offers = |typed: &str| {
        let press_tab = r#"source completions.bash
            COMP_WORDS=(surefoot "$@") COMP_CWORD=$#
            _surefoot surefoot "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
            printf %s "${COMPREPLY[*]}""#;
        let mut bash = std::process::Command::new("bash");
        bash.current_dir(desk.path("")).args(["-c", press_tab, "bash"]).args(typed.split(' '));
        String::from_utf8(bash.output().unwrap().stdout).unwrap()
    };
    assert_eq!(offers("me"), "measure");
    assert_eq!(offers("run cave.tmx --pre"), "--preset");
    assert_eq!(offers("run cave.tmx --preset a"), "agile alpine");
    assert_eq!(offers("replay --level-file ca"), "cave.tmx");
    assert_eq!(offers("run cave.tmx --script ca"), "cave.tmx");
    assert_ne!(offers("run cave.tmx --scale ca"), "cave.tmx");
}
