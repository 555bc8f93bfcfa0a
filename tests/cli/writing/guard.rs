//! Every command that writes, aimed at everything that it must never replace.

use std::{collections::BTreeSet, fs};

use super::{files_in, three_items, words};
use crate::desk::{Desk, P, assert_mentions};

/// The commands that write where they are told to: each one's name, and arguments with which it would succeed.
const WRITERS: &[(&str, &str, Force)] = &[
    ("copy", "P OUT", Force::Replaces),
    ("copy", "P OUT --without-history", Force::Replaces),
    ("evidence", "P OUT", Force::NeedsAFolder),
    ("export", "P OUT --format jsonl", Force::Replaces),
    ("export", "P OUT --format huggingface", Force::Replaces),
    ("labels export", "P OUT", Force::Replaces),
    ("media cut", "INPUT 0 1 OUT --silence WORDS", Force::Replaces),
    ("media frame", "INPUT 0 OUT", Force::Replaces),
    ("new", "OUT", Force::NotOffered),
    ("packet", "P OUT --for Ann --media none", Force::NotOffered),
    ("report", "P OUT", Force::Replaces),
    ("results", "P --out OUT", Force::Replaces),
    ("taxonomy export", "P OUT", Force::Replaces),
    ("transcript export", "P FILM OUT", Force::Replaces),
];

/// These write files only under names of their own choosing, and only where the name is free.
const NAME_THEIR_OWN_FILES: &str = "import, models copy, restore";

/// These write to nothing but the project, the user's settings and the cache.
const WRITE_NO_FILES: &str = "
    agreement, audit, check, checks, completions, conflicts, fix, items, lint, log, merge, narrator, open, overview, redo,
    ready, refine, score, set-aside, stats, suspects, undo, waive,
    assist accept, assist blind, assist caption, assist captions, assist distractors, assist draft,
    assist endpoint, assist jobs, assist judge, assist key, assist keywords, assist models, assist prompt,
    assist proposals, assist regenerate, assist reject, assist resume, assist run, assist screen,
    assist sources, assist test,
    frames,
    labels ask, labels coverage, labels import, labels list, labels remove, labels set, labels shots,
    media accept, media add, media allow, media info, media relink, media shots,
    models add, models get, models list, models remove,
    release diff, release freeze, release list, release show,
    review accept-passed, review draw, review drop-out, review list, review mark, review people, review rounds,
    review suggestions,
    runs add, runs correct, runs list, runs remove, runs replies, runs set, runs show,
    taxonomy import, taxonomy preset, taxonomy propose, taxonomy show,
    transcript attach, transcript make, transcript mark, transcript read, transcript replace, transcript shift";

/// What `--force` does to an ordinary file.
#[derive(PartialEq)]
enum Force {
    Replaces,
    NeedsAFolder,
    NotOffered,
}

/// Each command that has none below it, with its help.
fn commands(desk: &Desk, above: &[&str]) -> Vec<(String, String)> {
    let help = String::from_utf8(desk.run(&[above, &["-h"]].concat()).stdout).unwrap();
    let Some((_, list)) = help.split_once("\nCommands:\n") else { return vec![(above.join(" "), help)] };
    let lines = list.lines().take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = lines.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    names.flat_map(|name| commands(desk, &[above, &[name]].concat())).collect()
}

fn assert_every_command_is_listed(desk: &Desk) {
    let others: BTreeSet<_> = [NAME_THEIR_OWN_FILES, WRITE_NO_FILES]
        .iter()
        .flat_map(|list| list.split(','))
        .map(str::trim)
        .collect();
    let listed: BTreeSet<_> = WRITERS.iter().map(|(name, ..)| *name).chain(others.iter().copied()).collect();
    let commands = commands(desk, &[]);
    let found: BTreeSet<_> = commands.iter().map(|(name, _)| name.as_str()).collect();
    let unsorted: Vec<_> = found.symmetric_difference(&listed).collect();
    assert!(unsorted.is_empty(), "say in this file's lists whether these write files: {unsorted:?}");
    for (name, help) in commands.iter().filter(|(name, _)| others.contains(name.as_str())) {
        assert!(
            !["--force", "--out", "<OUT>"].iter().any(|sign| help.contains(sign)),
            "{name} seems to write"
        );
    }
}

/// A project with something for each command to write, whose folder has since been moved to `now`.
fn moved_project() -> Desk {
    let desk = three_items();
    desk.write("film.srt", "1\n00:00:02,000 --> 00:00:02,500\nWords\n");
    desk.write("run.csv", "id,prediction\na,A\nb,B\nc,A\n");
    for (number, name) in ["unused.png", "renamed.png"].into_iter().enumerate() {
        desk.json(&["media", "frame", "film.mp4", &number.to_string(), name]);
    }
    for line in [
        "media add p.clipwright unused.png renamed.png",
        "transcript attach p.clipwright film.mp4 film.srt",
        "narrator p.clipwright --none",
        "taxonomy preset p.clipwright cinematography",
        "labels set p.clipwright film.mp4 Overhead --from 0 --to 1",
        "runs add p.clipwright run.csv",
    ] {
        desk.json(&words(line));
    }
    fs::create_dir_all(desk.path("now/inner")).unwrap();
    for name in [P, "film.mp4", "film.srt", "unused.png"] {
        fs::rename(desk.path(name), desk.path("now").join(name)).unwrap();
    }
    fs::rename(desk.path("renamed.png"), desk.path("now/inner/elsewhere.png")).unwrap();
    fs::copy(desk.path("now/film.mp4"), desk.path("now/input.mp4")).unwrap();
    fs::copy(desk.path("now").join(P), desk.path("now/inner/colleague's")).unwrap();
    desk.write("now/damaged.clipwright", "what is left of it");
    desk.write("now/damaged.clipwright-journal", "what would mend it");
    fs::hard_link(desk.path("now/film.mp4"), desk.path("now/inner/hard.csv")).unwrap();
    #[cfg(unix)]
    for (link, to) in [("now/inner/soft.csv", "../film.mp4"), ("door", "now")] {
        std::os::unix::fs::symlink(to, desk.path(link)).unwrap();
    }
    desk
}

#[test]
fn no_command_replaces_a_project_its_media_or_an_input_and_nothing_else_goes_unforced() {
    let desk = moved_project();
    assert_every_command_is_listed(&desk);
    let mut precious = words(
        "now/p.clipwright now/inner/colleague's now/damaged.clipwright now/damaged.clipwright-journal now/film.mp4 \
         now/unused.png now/inner/elsewhere.png now/inner/../film.mp4 now/inner/hard.csv",
    );
    if cfg!(unix) {
        precious.extend(["now/inner/soft.csv", "door/film.mp4"]);
    }

    for (number, (name, arguments, force)) in WRITERS.iter().enumerate() {
        let run = |out: &str, flags: &[&str]| {
            let arguments = words(arguments).into_iter().map(|word| match word {
                "P" => "now/p.clipwright",
                "FILM" => "now/film.mp4",
                "INPUT" => "now/input.mp4",
                "WORDS" => "now/film.srt",
                "OUT" => out,
                word => word,
            });
            let output = desk.run(&[words(name), arguments.collect(), flags.to_vec()].concat());
            (output.status.code(), String::from_utf8(output.stderr).unwrap())
        };
        let inputs = [("INPUT", "now/input.mp4"), ("WORDS", "now/film.srt")];
        let inputs = inputs.into_iter().filter(|(word, _)| arguments.contains(word)).map(|(_, file)| file);
        let before = files_in(&desk.path("now"));
        for target in precious.iter().copied().chain(inputs) {
            for flags in [&[][..], &["--force"]] {
                let (code, message) = run(target, flags);
                assert_eq!(code, Some(2), "{name} {target} {flags:?}: {message}");
                assert!(before == files_in(&desk.path("now")), "{name} {target} {flags:?} changed a file");
                if *force == Force::Replaces {
                    assert_mentions(&message, &["would be lost"]);
                }
            }
        }

        let (free, taken) = (format!("free {number}.csv"), format!("taken {number}.csv"));
        let (code, message) = run(&free, &[]);
        assert!(code == Some(0) && desk.path(&free).exists(), "{name}: {message}");
        desk.write(&taken, "mine");
        assert_eq!((run(&taken, &[]).0, desk.read(&taken).as_str()), (Some(2), "mine"), "{name}");
        let (code, message) = run(&taken, &["--force"]);
        let is_replaced = !fs::read(desk.path(&taken)).is_ok_and(|bytes| bytes == b"mine");
        let replaces = *force == Force::Replaces;
        assert_eq!((code == Some(0), is_replaced), (replaces, replaces), "{name}: {message}");
    }
}

#[test]
fn an_import_unpacks_no_picture_over_another_file() {
    let desk = three_items();
    desk.json(&["export", P, "kit.tsv", "--format", "vlmevalkit"]);
    let (colleague, kit) = (Desk::new(), desk.path("kit.tsv"));
    let import = ["import", P, kit.to_str().unwrap()];
    colleague.json(&import);
    colleague.json(&["undo", P]);
    let folder = colleague.path("p media");
    let (last, picture) = files_in(&folder).pop_last().unwrap();
    fs::remove_dir_all(&folder).unwrap();
    colleague.write(folder.join(&last).to_str().unwrap(), vec![b'x'; picture.len()]);

    let before = files_in(&folder);
    assert_mentions(&colleague.refusal(&import), &[last.to_str().unwrap(), "Move it away"]);
    assert!(before == files_in(&folder));
}
