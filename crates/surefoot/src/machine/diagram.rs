//! The transition table as a picture.

use std::fmt::Write;

use super::{Machine, StateId, States};

const GROUPS: [(&str, States); 3] =
    [("ground", States::GROUND), ("air", States::AIR), ("wall", States::WALL)];

impl<X: 'static> Machine<X> {
    /// The states and transitions as a Mermaid flowchart. Each arrow is labelled with the numbers
    /// of its rows in the table, and one from a box leads from every state in it.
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
        for (number, row) in (1..).zip(&self.rows) {
            let mut rest = row.from;
            let mut sources = Vec::new();
            for (group, members) in GROUPS
                .into_iter()
                .chain([("finished", States::FINISHED)])
                .filter(|group| row.from.contains(group.1))
            {
                sources.push(group.to_owned());
                rest = rest - members;
            }
            sources.extend(
                self.states()
                    .map(|state| state.0)
                    .filter(|&id| rest.contains(id) && (id != row.to || row.again))
                    .map(node),
            );
            for source in sources {
                match arrows.iter_mut().find(|arrow| arrow.0 == source && arrow.1 == row.to) {
                    Some(arrow) => arrow.2.push(number.to_string()),
                    None => arrows.push((source, row.to, vec![number.to_string()])),
                }
            }
        }
        for (source, to, numbers) in arrows {
            writeln!(text, "    {source} -->|{}| {}", numbers.join(", "), node(to)).ok();
        }
        text
    }
}
