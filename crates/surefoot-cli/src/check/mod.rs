//! `surefoot check`: can the level be finished?

mod analysis;
mod assumptions;
mod json;
mod levels;
mod map;
mod progression;
mod steps;
mod text;
mod wording;

use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;
use serde_json::Value;
use surefoot_files::output::{Destination, OutputKind};
use surefoot_routes::Verdict;

use self::analysis::{Analyst, Checked};
use self::text::Text;
use crate::options::SceneOptions;
use crate::output::{Output, note};
use crate::saving::Saving;
use crate::{Answer, Failure, Result, record};

#[derive(Args)]
#[command(after_help = "\
A route is replayed before it is reported. \"Not found\" comes with a reason, and says whether that
is proved. The exit status is 0 if every level can be finished, 1 if not, and 2 for bad input.

Examples:
  surefoot check cave.tmx --svg cave.svg
  surefoot check world.ldtk --progression --svg world.svg
  surefoot check levels/*.tmx --strict --traps --reaction 0.15")]
pub struct Check {
    /// Tiled maps or LDtk projects
    #[arg(value_name = "LEVEL", required = true)]
    paths: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Draw the level, what can be reached, the route, traps and near misses. With several levels,
    /// each one's name is added to the file's
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Save the route to the goal as a recording, named likewise
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Also fail unless every target is reached, every question is decided, and there is no trap
    #[arg(long)]
    strict: bool,
    /// The exit status when nothing failed but a search reached a limit, to tell that from a no
    #[arg(long, value_name = "STATUS", default_value_t = 1)]
    undecided_status: u8,
    #[command(flatten)]
    questions: Questions,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    scene: SceneOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Analyses")]
pub struct Questions {
    /// Look only for a goal, and not for checkpoints and collectibles
    #[arg(long)]
    goal_only: bool,
    /// Find places from which neither a goal nor a respawn can be reached
    #[arg(long)]
    traps: bool,
    /// Switch off each ability in turn, and see whether the level can still be finished
    #[arg(long)]
    needs: bool,
    /// Say what each key, switch and ability opens up, in order, and which can be skipped
    #[arg(long)]
    progression: bool,
    /// Change the buttons at most this often, as in 0.15, and say how exact each press must be
    #[arg(long, value_name = "SECONDS", value_parser = reaction, allow_negative_numbers = true)]
    reaction: Option<f64>,
}

#[derive(Args)]
#[command(next_help_heading = "Limits, for each search")]
struct Limits {
    /// The most ticks to simulate. The same number always gives the same result
    #[arg(long, value_name = "N", default_value_t = 100_000_000)]
    max_ticks: u64,
    /// The most seconds to take
    #[arg(long, value_name = "SECONDS", default_value_t = 120.0, value_parser = time_limit,
        allow_negative_numbers = true)]
    max_time: f64,
    /// The most memory to keep states in
    #[arg(long, value_name = "MIB", default_value_t = 768)]
    max_memory: usize,
    /// How many searches run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

fn reaction(text: &str) -> std::result::Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=2.0).contains(seconds));
    seconds.ok_or("give seconds from 0 to 2, as in 0.15")
}

fn time_limit(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|&seconds| seconds > 0.0).ok_or("give seconds above 0, as in 30")
}

/// What is kept of a level once it is checked. Its world is not, as there may be hundreds.
pub struct Digest {
    verdict: Option<Verdict>,
    /// The verdict that the exit status goes by.
    standing: Verdict,
    is_decided: bool,
    json: Value,
    text: Text,
}

impl Check {
    pub fn execute(self, out: &mut Output) -> Result<Answer> {
        let levels = levels::load(&self.paths, &self.scene, self.questions.goal_only)?;
        let worlds = levels.chunk_by(|one, next| std::sync::Arc::ptr_eq(&one.rooms, &next.rooms));
        let mut saving =
            Saving::new(worlds.flat_map(|it| it[0].rooms.iter()).map(|room| &room.level));
        let mut claim_each = |flag, file: &Option<PathBuf>, kind| -> Result<Vec<_>> {
            let paths = file.iter().flat_map(|file| levels::files_like(file, &levels));
            paths.map(|path| saving.claim(flag, &path, kind)).collect()
        };
        let pictures = claim_each("--svg", &self.svg, OutputKind::Picture)?;
        let recordings = claim_each("--record", &self.record, OutputKind::Recording)?;

        let threads =
            rayon::ThreadPoolBuilder::new().num_threads(self.limits.jobs.unwrap_or(0).into());
        let analyst = Analyst::new(&self.questions, &self.limits, self.svg.is_some());
        let check =
            |(at, level)| self.digest(&analyst.check(level)?, pictures.get(at), recordings.get(at));
        let digests: Result<Vec<Digest>> = threads
            .build()
            .map_err(|error| Failure::new(error).about("--jobs"))?
            .install(|| levels.par_iter().enumerate().map(check).collect());
        drop(analyst);
        let digests = digests?;

        let standing = Verdict::worst(digests.iter().map(|it| it.standing));
        match (self.json, &digests[..]) {
            (true, [only]) => out.json(&only.json)?,
            (true, _) => out.json(&json::summary(digests))?,
            (false, _) => {
                text::print(out, &digests.into_iter().map(|it| it.text).collect::<Vec<_>>())?
            }
        }
        Ok(match standing {
            None | Some(Verdict::Reachable) => Answer::Yes,
            Some(Verdict::OutOfBudget) => Answer::Undecided(self.undecided_status),
            Some(Verdict::NotFound | Verdict::Depends) => Answer::No,
        })
    }

    /// Writes the level's files too.
    fn digest(
        &self,
        level: &Checked,
        picture: Option<&Destination>,
        recording: Option<&Destination>,
    ) -> Result<Digest> {
        if let Some(picture) = picture {
            picture.write(map::draw(level))?;
        }
        match (recording, level.review.route()) {
            (Some(file), Some(route)) => {
                let (path, options) = (&level.subject.path, &level.subject.options);
                // A replay loads the whole world, where the search may have had only a part.
                record::save(
                    file,
                    path,
                    options,
                    &options.scene_of(options.level.load(path)?)?,
                    route,
                )?;
            }
            (Some(file), None) => {
                note(format_args!("note: no route, so {} is not written", file.path().display()))
            }
            _ => {}
        }
        let verdict = level.review.verdict();
        Ok(Digest {
            verdict,
            standing: if self.strict {
                level.strict_verdict()
            } else {
                verdict.unwrap_or(Verdict::Reachable)
            },
            is_decided: level.review.is_decided(),
            json: if self.json { json::level(level) } else { Value::Null },
            text: if self.json { Text::default() } else { Text::of(level) },
        })
    }
}
