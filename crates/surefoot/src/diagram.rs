//! The transition table as a picture and as text.

use std::fmt::Write;

use crate::machine::{Machine, StateId, States, Transition};

const GROUPS: [(&str, States); 3] =
    [("ground", States::GROUND), ("air", States::AIR), ("wall", States::WALL)];

impl<X: 'static> Machine<X> {
    /// The states and transitions as a Mermaid flowchart. Each arrow is labelled with the ranks
    /// of its rows in the table, and one from a box leads from every state in it.
    ///
    /// ```
    /// let diagram = surefoot::machine::Machine::<()>::new().diagram();
    /// assert!(diagram.starts_with("flowchart LR") && diagram.contains(r#"s9["dash"]"#));
    /// assert!(diagram.contains("ground -->|10| s9")); // the row of rank 10 leads to the dash
    /// ```
    pub fn diagram(&self) -> String {
        let mut text = "flowchart LR\n    finished([any finished state])\n".to_owned();
        let node = |id: StateId| format!("s{}", id.0);
        let declare = |(id, name): (StateId, &str)| {
            format!("{}[\"{}\"]", node(id), name.replace('"', "#quot;"))
        };
        for (group, members) in GROUPS {
            let inside: Vec<String> =
                self.states().filter(|state| members.contains(state.0)).map(declare).collect();
            writeln!(text, "    subgraph {group}\n        {}\n    end", inside.join("\n        "))
                .ok();
        }
        for state in
            self.states().filter(|state| GROUPS.iter().all(|group| !group.1.contains(state.0)))
        {
            writeln!(text, "    {}", declare(state)).ok();
        }
        let mut arrows: Vec<(String, StateId, Vec<String>)> = Vec::new();
        for row in self.transitions() {
            for source in self.sources(row, node) {
                match arrows.iter_mut().find(|arrow| arrow.0 == source && arrow.1 == row.to) {
                    Some(arrow) => arrow.2.push(row.rank.to_string()),
                    None => arrows.push((source, row.to, vec![row.rank.to_string()])),
                }
            }
        }
        for (source, to, ranks) in arrows {
            writeln!(text, "    {source} -->|{}| {}", ranks.join(", "), node(to)).ok();
        }
        text
    }

    /// The transitions as a Markdown table, with their ranks.
    ///
    /// ```
    /// let table = surefoot::machine::Machine::<()>::new().table();
    /// assert!(table.contains("| 150 | `ledge_hang` | `fall` | let go |"));
    /// ```
    pub fn table(&self) -> String {
        let mut text =
            "| rank | from | to | when | needs |\n| --- | --- | --- | --- | --- |\n".to_owned();
        let cell = |words: &str| words.replace('|', "\\|").replace(['\n', '\r'], " ");
        for row in self.transitions() {
            let name = |id: StateId| format!("`{}`", cell(self.name(id)));
            let (from, to) = (self.sources(row, name).join(", "), name(row.to));
            let when = cell(row.cause) + if row.after_move { " (after the move)" } else { "" };
            let needs: Vec<String> =
                row.needs.each().map(|it| crate::World::default().ability_name(it)).collect();
            writeln!(text, "| {} | {from} | {to} | {when} | {} |", row.rank, needs.join(", ")).ok();
        }
        text
    }

    /// The groups that a row leads from, and then its other states as `name` gives them.
    fn sources(&self, row: &Transition<X>, name: impl Fn(StateId) -> String) -> Vec<String> {
        let groups = GROUPS.into_iter().chain([("finished", States::FINISHED)]);
        let groups = groups.filter(|group| row.from.contains(group.1));
        let rest = groups.clone().fold(row.from, |rest, group| rest - group.1);
        let states = self.states().map(|state| state.0);
        let loops = row.again || row.from == row.to.into();
        let states = states.filter(|&id| rest.contains(id) && (id != row.to || loops));
        groups.map(|group| group.0.to_owned()).chain(states.map(name)).collect()
    }
}
