//! `lint`, `refine`, `audit`, `export --balanced` and `taxonomy`.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    fs,
};

use serde_json::{Value, json};

use crate::desk::{Desk, P, assert_mentions, data};

fn shotbench(file: &str) -> Option<Desk> {
    let (folder, desk) = (data("shotbench")?, Desk::without_shared_models());
    desk.json(&["import", P, &format!("{folder}/{file}")]);
    desk.json(&["taxonomy", "import", P, &format!("{folder}/category.json")]);
    Some(desk)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn flagged<'a>(lint: &'a Value, rule: &str) -> HashSet<&'a str> {
    list(lint).iter().filter(|line| line["rule"] == rule).map(|line| line["item"].as_str().unwrap()).collect()
}

struct Row {
    id: String,
    category: String,
    options: Vec<String>,
    key: String,
}

fn rows(tsv: &str) -> Vec<Row> {
    let row = |row: csv::StringRecord| {
        let options: BTreeMap<String, String> = serde_json::from_str(&row[4]).unwrap();
        Row {
            id: row[0].into(),
            category: row[6].into(),
            key: options[&row[5]].clone(),
            options: options.into_values().collect(),
        }
    };
    csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .from_reader(tsv.as_bytes())
        .records()
        .map(|record| row(record.unwrap()))
        .collect()
}

fn exported(desk: &Desk, flags: &[&str]) -> (Value, Vec<Row>) {
    let report = desk
        .json(&[&["export", P, "out.tsv", "--format", "shotbench", "--force", "--as-is"], flags].concat());
    (report, rows(&desk.read("out.tsv")))
}

fn percent(figures: &Value, name: &str) -> f64 {
    figures[name].as_f64().unwrap() * 100.0
}

#[test]
fn lint_finds_shotbenchs_mixed_dimensions_and_strict_mends_all_that_the_labels_decide() {
    let Some(desk) = shotbench("original.tsv") else { return };
    let (_, before) = exported(&desk, &[]);
    let lint = desk.json_with_code(1, &["lint", P]);
    let mixed = flagged(&lint, "mixed-dimensions");
    let mixed_in = |category: &str| {
        before.iter().filter(|row| row.category == category && mixed.contains(row.id.as_str())).count()
    };
    assert_eq!(["shot framing", "lighting type", "lighting"].map(mixed_in), [436, 400, 350]);
    assert!(
        list(&lint).iter().filter(|line| !mixed.contains(line["item"].as_str().unwrap())).count() < 10,
        "little else is flagged"
    );

    let report = desk.json(&["refine", P]);
    assert_eq!([&report["changed"], &report["needs_expert"]], [961 + 210, 29]);
    assert_mentions(&report["warnings"].to_string(), &["Not checked", "2,372 items", "camera movement"]);
    assert_mentions(&report["waiting"].to_string(), &["Is this shot an insert?", "more shots whose key is"]);
    let lint = desk.json_with_code(1, &["lint", P]);
    let expert = flagged(&lint, "undecided-key");
    assert!(expert.len() == 29 && expert == flagged(&lint, "mixed-dimensions"));

    let (_, after) = exported(&desk, &[]);
    assert_eq!(report["asked"], after.len() - 2372, "proposals and what is held back stay out");
    assert!(after.iter().filter(|row| row.id.parse::<u32>().is_ok()).count() >= 3200);
    assert!(after.iter().all(|row| row.key != "yes" && row.key != "no"));
    assert_cannot_be_guessed(&report, &after);
    let again = desk.json(&["refine", P, "--category", "Lighting", "--seed", "9"]);
    assert_eq!([&again["changed"], &again["proposed"]], [0, 0]);

    let proposal = *flagged(&lint, "unconfirmed-proposal").iter().min().unwrap();
    assert_eq!(desk.json(&["fix", P, "unconfirmed-proposal"])["fixed"], 0, "no guess is confirmed unasked");
    desk.json(&["fix", P, "unconfirmed-proposal", "--item", proposal]);
    let (_, confirmed) = exported(&desk, &[]);
    let with_key =
        |key| confirmed.iter().filter(|row| row.key == key).map(|row| row.id.as_str()).collect::<Vec<_>>();
    assert_eq!((with_key("no"), with_key("yes").len()), (vec![proposal], 1), "the no releases one yes");
    assert_eq!(
        desk.json(&["import", P, "out.tsv"])["unchanged"],
        confirmed.len(),
        "an export comes back onto its items"
    );
    desk.json(&["undo", P]);
    desk.json(&["undo", P]);
    assert_eq!(desk.items().len(), 3572);
    assert_eq!(desk.json(&["check", P])["ok"], true);
}

/// In each refined category, even a guesser that has seen every key gets at most 3 points more than chance, beyond the
/// questions that an expert has yet to decide.
fn assert_cannot_be_guessed(report: &Value, rows: &[Row]) {
    let undecided: HashSet<_> =
        list(&report["expert"]).iter().map(|left| left["item"].as_str().unwrap()).collect();
    for (category, tally) in report["by_category"].as_object().unwrap() {
        let is_refined = |row: &&Row| {
            row.category == *category && !undecided.contains(row.id.as_str()) && !row.key.contains(", then")
        };
        let rows: Vec<_> = rows.iter().filter(is_refined).collect();
        let mut keys: HashMap<Vec<&String>, HashMap<&str, usize>> = HashMap::new();
        for row in &rows {
            let mut options: Vec<_> = row.options.iter().collect();
            options.sort();
            *keys.entry(options).or_default().entry(&row.key).or_default() += 1;
        }
        let right: usize = keys.values().filter_map(|counts| counts.values().max()).sum();
        let chance: f64 = rows.iter().map(|row| 1.0 / row.options.len() as f64).sum();
        assert!(right as f64 - chance <= 0.03 * rows.len() as f64, "{category}: {right} against {chance}");
        assert!(
            percent(&tally["after"], "blind") - percent(&tally["after"], "chance") <= 3.0,
            "{category}: {tally}"
        );
    }
}

const SHOTS: &str = "id,question,A,B,answer,category\n\
    1,What's the lighting?,\"Hard light, Top light\",Backlight,A,lighting\n\
    2,What's the lighting?,\"Soft light, Side light\",Backlight,A,lighting\n\
    3,What's the lighting?,Silhouette,Backlight,A,lighting\n\
    4,What's the lens size?,Wide,Medium,A,lens size\n";

#[test]
fn sets_go_out_whole_or_not_at_all_and_are_scored_as_groups() {
    let desk = Desk::new();
    desk.write("shots.csv", SHOTS);
    desk.json(&["import", P, "shots.csv"]);
    desk.json(&["taxonomy", "preset", P, "cinematography"]);
    assert_mentions(&desk.refusal(&["refine", P, "--category", "lightning"]), &["no category called"]);
    let report = desk.json(&["refine", P, "--category", "lighting"]);
    assert_eq!([&report["changed"], &report["added"], &report["held_back"]], [3, 2, 1]);
    let export = |flags: &[&str]| {
        desk.json(&[&["export", P, "out.jsonl", "--format", "jsonl", "--force"], flags].concat());
        desk.read("out.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
    };
    let ids = |rows: &[Value]| {
        rows.iter().map(|row| row["id"].as_str().unwrap().to_owned()).collect::<BTreeSet<_>>()
    };
    let asked = export(&[]);
    assert_eq!(Vec::from_iter(ids(&asked)), ["1", "1-quality", "2", "2-quality", "4"]);

    let reply = |row: &Value| {
        let reply = if row["id"] == "1" { &json!("I cannot tell.") } else { &row["answer"][0] };
        json!({ "id": row["id"], "prediction": reply }).to_string() + "\n"
    };
    desk.write("run.jsonl", asked.iter().map(reply).collect::<String>());
    desk.json(&["runs", "add", P, "run.jsonl"]);
    let score = desk.json(&["runs", "show", P, "run"]);
    assert_eq!([&score["accuracy"], &score["split_accuracy"], &score["set_accuracy"]], [0.8, 0.5, 0.5]);

    desk.json(&["review", "mark", P, "rejected", "2"]);
    for flags in [&[][..], &["--ready-only"], &["--as-is"]] {
        assert_eq!(Vec::from_iter(ids(&export(flags))), ["1-quality", "2-quality", "4"], "{flags:?}");
    }
    assert_eq!(desk.json(&["ready", P])["ready"], 3);
    desk.json(&["waive", P, "3", "held-back", "--reason", "We want it"]);
    assert!(ids(&export(&[])).contains("3"));
}

#[test]
fn adding_a_preset_again_leaves_the_experts_edits() {
    let desk = Desk::new();
    desk.json(&["taxonomy", "preset", P, "cinematography"]);
    desk.write("ours.csv", "category,subclass,term,definition\nlens size,glass,Wide,Our own words\n");
    desk.json(&["taxonomy", "import", P, "ours.csv"]);
    let edited = desk.json(&["taxonomy", "show", P]);
    assert_eq!(desk.json(&["taxonomy", "preset", P, "cinematography"])["terms"], 0);
    assert_eq!(desk.json(&["taxonomy", "show", P]), edited);
}

#[test]
fn the_audit_gives_the_published_table() {
    let categories = ["camera movement", "lighting", "shot framing", "lighting type"];
    for (file, table, yes) in
        [("original.tsv", [53.1, 43.4, 30.3, 34.6], 0), ("refined.tsv", [53.1, 62.1, 58.1, 45.6], 249)]
    {
        let Some(desk) = shotbench(file) else { return };
        let audit = desk.json(&["audit", P]);
        assert_eq!(audit["yes_no"], json!({ "items": yes, "yes": yes }));
        for (category, published) in categories.into_iter().zip(table) {
            let figures = &audit["by_category"][category];
            let by_text = percent(&figures["guessers"][0], "accuracy");
            assert!(
                (by_text - published).abs() <= 2.0 && percent(figures, "blind") >= by_text,
                "{file}, {category}: {by_text}"
            );
        }
    }
}

#[test]
fn with_the_keys_shuffled_the_audit_finds_chance() {
    let Some(file) = data("shotbench/refined.tsv") else { return };
    let (desk, mut rng) = (Desk::without_shared_models(), fastrand::Rng::with_seed(1));
    let line = |row: Row| {
        let answer = char::from(b'A' + rng.u8(..row.options.len() as u8));
        json!({ "id": row.id, "question": "Which?", "options": row.options, "answer": [answer], "category": row.category }).to_string() + "\n"
    };
    desk.write(
        "shuffled.jsonl",
        rows(&fs::read_to_string(file).unwrap()).into_iter().map(line).collect::<String>(),
    );
    desk.json(&["import", P, "shuffled.jsonl"]);
    let audit = desk.json(&["audit", P]);
    let above_chance = |figures: &Value| percent(figures, "blind") - percent(figures, "chance");
    assert!(above_chance(&audit["overall"]).abs() < 2.0, "{}", audit["overall"]);
    assert!(audit["by_category"].as_object().unwrap().values().all(|figures| above_chance(figures) < 6.0));
}

/// How many more items than chance an option-text guesser gets right in five folds. It shares no code with ours.
fn gain_over_chance(rows: &[&Row]) -> f64 {
    let fold = |fold: usize| {
        let mut seen: HashMap<&str, (f64, f64)> = HashMap::new();
        for (_, row) in rows.iter().enumerate().filter(|(at, _)| at % 5 != fold) {
            row.options.iter().for_each(|option| seen.entry(option).or_default().1 += 1.0);
            seen.entry(&row.key).or_default().0 += 1.0;
        }
        let rate = |option: &str| seen.get(option).map_or(0.0, |(key, offered)| key / offered);
        let gain = |row: &&Row| {
            let guess = row.options.iter().max_by(|a, b| rate(a).total_cmp(&rate(b))).unwrap();
            f64::from(*guess == row.key) - 1.0 / row.options.len() as f64
        };
        rows.iter().skip(fold).step_by(5).map(gain).sum::<f64>()
    };
    (0..5).map(fold).sum()
}

#[test]
fn a_balanced_export_is_large_and_defeats_a_fresh_guesser() {
    let Some(desk) = shotbench("refined.tsv") else { return };
    let points_above_chance = |rows: &[Row]| {
        let mut categories: BTreeMap<&str, Vec<&Row>> = BTreeMap::new();
        rows.iter().for_each(|row| categories.entry(&row.category).or_default().push(row));
        let gains = categories.values().map(|rows| (gain_over_chance(rows) * 100.0, rows.len() as f64));
        (
            gains.clone().map(|(gain, _)| gain).sum::<f64>() / rows.len() as f64,
            gains.map(|(gain, items)| gain / items).fold(0.0, f64::max),
        )
    };
    assert!(points_above_chance(&exported(&desk, &[]).1).0 > 8.0, "the guesser works");
    let (report, kept) = exported(&desk, &["--balanced"]);
    assert!(kept.len() * 4 >= 3572 * 3, "kept {}", kept.len());
    assert_eq!(list(&report["left_out"]).len(), 3572 - kept.len());
    assert_mentions(&report["warnings"].to_string(), &["shot framing", "“yes”"]);
    let (overall, worst) = points_above_chance(&kept);
    assert!(overall <= 2.0 && worst <= 6.0, "{overall} overall, {worst} at worst");
}

#[test]
fn next_qa_is_guessed_by_its_words_and_each_guessed_item_says_why() {
    let Some(file) = data("benchmarks/nextqa/val.csv") else { return };
    let desk = Desk::without_shared_models();
    desk.json(&["import", P, &file]);
    let overall = &desk.json(&["audit", P])["overall"];
    assert!(percent(overall, "blind") >= 28.0 && overall["best"] == "learned", "{overall}");

    let places = desk.json(&["audit", P, "--items", "--category", "dl", "--guesser", "learned"]);
    let by_room = list(&places).iter().filter(|item| item["keys"] == json!(["living room"])).filter(|item| {
        let guess = &item["guesses"][0];
        guess["guesser"] == "learned" && list(&guess["words"]).contains(&json!("room"))
    });
    assert!(by_room.count() >= 20 && list(&places).iter().all(|item| item["category"] == "DL"), "{places}");
}

/// Each key is akin to its stem and shares no word with it, and no text recurs but as a key and one distractor.
#[test]
fn with_the_embedding_model_the_audit_and_a_balanced_export_go_by_meaning() {
    const KIN: &str = "dog puppy,cat kitten,ocean sea,car automobile,doctor physician,rain storm,guitar music,\
        king monarch,bread bakery,pilot airplane,snow winter,teacher school,money cash,baby infant,forest trees,\
        fire flames,movie cinema,soldier army,coffee espresso,horse pony,moon lunar,shoes boots,lawyer attorney,\
        ship boat,soccer football,wine grapes,laptop computer,bee honey,train railway,church priest";
    let pairs: Vec<_> = KIN.split(',').filter_map(|pair| pair.split_once(' ')).collect();
    let row = |at: usize| {
        let (mut options, key) = ([pairs[(at + 7) % pairs.len()].1; 2], at % 2);
        options[key] = pairs[at].1;
        format!("{at},{}?,{},{}\n", pairs[at].0, options.join(","), ["A", "B"][key])
    };
    let [with, without] = [Desk::new(), Desk::without_shared_models()];
    with.json(&["models", "get", "minilm"]);
    for desk in [&with, &without] {
        desk.write(
            "kin.csv",
            format!("id,question,A,B,answer\n{}", String::from_iter((0..pairs.len()).map(row))),
        );
        desk.json(&["import", P, "kin.csv"]);
    }
    let export = ["export", P, "out.jsonl", "--format", "jsonl", "--as-is", "--balanced"];

    assert_eq!(without.json(&["audit", P])["embeddings"], false);
    assert_mentions(&without.refusal(&["audit", P, "--items", "--guesser", "embeddings"]), &["MiniLM"]);
    assert_mentions(&without.json(&export)["warnings"].to_string(), &["words only", "minilm"]);
    assert_mentions(&without.read("out.jsonl.README.md"), &["None of them goes by meaning"]);

    let audit = with.json(&["audit", P]);
    assert!(
        audit["overall"]["best"] == "embeddings" && percent(&audit["overall"], "blind") > 80.0,
        "{audit}"
    );
    assert_eq!(with.json(&["audit", P]), audit, "the cache gives what the model gave");
    let guessed = with.json(&["audit", P, "--items"]);
    assert_mentions(&guessed[0]["guesses"].to_string(), &["nearest to the question in meaning"]);
    let balanced = with.json(&[&export[..], &["--dry-run"]].concat());
    assert!(list(&balanced["left_out"]).len() > 15, "{balanced}");
}

#[test]
fn no_item_is_left_out_for_a_letter_that_the_export_shuffles() {
    let desk = Desk::without_shared_models();
    let rows: String = (100..160).map(|id| format!("{id},Why?,a{id},b{id},A\n")).collect();
    desk.write("first.csv", format!("id,question,A,B,answer\n{rows}"));
    desk.json(&["import", P, "first.csv"]);
    let left_out = |more: &[&str]| {
        let export = ["export", P, "out.jsonl", "--format", "jsonl", "--as-is", "--balanced", "--dry-run"];
        list(&desk.json(&[&export, more].concat())["left_out"]).len()
    };
    assert!(left_out(&[]) > 50 && left_out(&["--seed", "1"]) < 10);
}

const FAULTY: &str = "id,question,A,B,C,answer,category\n\
    1,What lights it?,Sunny,Daylight,LED,A,lighting type\n\
    2,Why does Kubrick cut here?,To shock,To soothe,None of the above,A,editing\n";

#[test]
fn checks_are_waived_switched_off_and_fixed() {
    let desk = Desk::without_shared_models();
    assert_eq!(desk.json(&["lint", P]), json!([]));
    assert_eq!(desk.json(&["audit", P])["overall"]["blind"], Value::Null);
    desk.write("items.csv", FAULTY);
    desk.json(&["import", P, "items.csv"]);
    desk.json(&["taxonomy", "preset", P, "cinematography"]);
    let rules = || {
        list(&desk.json_with_code(1, &["lint", P]))
            .iter()
            .map(|line| line["rule"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(rules(), ["mixed-dimensions", "overlapping-options", "all-of-the-above"]);

    desk.json(&["fix", P, "mixed-dimensions"]);
    desk.json(&["waive", P, "2", "all-of-the-above", "--reason", "It is meant"]);
    assert_eq!(desk.json(&["lint", P]), json!([]));
    desk.json(&["checks", P, "--profile", "musebench", "--off", "no-evidence", "--off", "option-count"]);
    assert_eq!(rules(), ["proper-noun"]);
    desk.json(&["waive", P, "2", "all-of-the-above", "--revoke"]);
    assert_eq!(rules(), ["all-of-the-above", "proper-noun"]);

    assert_mentions(&desk.refusal(&["checks", P, "--off", "speling"]), &["speling", "clipwright checks"]);
    assert_mentions(
        &desk.refusal(&["waive", P, "9", "proper-noun", "--reason", "x"]),
        &["no item called “9”"],
    );
    assert_mentions(&desk.refusal(&["waive", P, "2", "proper-noun", "--reason", " "]), &["needs a reason"]);
    assert_mentions(&desk.refusal(&["fix", P, "proper-noun", "--item", "2"]), &["no fix"]);
}

#[test]
fn the_presets_go_out_and_come_back_in_both_formats() {
    let desk = Desk::without_shared_models();
    assert_mentions(&desk.refusal(&["taxonomy", "export", P, "t.csv"]), &["no taxonomy"]);
    let sizes = ["cinematography", "musebench", "worldsense"].map(|preset| {
        let report = desk.json(&["taxonomy", "preset", P, preset]);
        ["categories", "subclasses", "terms"].map(|part| report[part].as_u64().unwrap())
    });
    assert_eq!(sizes, [[8, 32, 71], [4, 11, 0], [4, 26 + 1, 8]]);
    desk.json(&["taxonomy", "export", P, "t.csv"]);
    desk.json(&["taxonomy", "export", P, "t.json"]);
    assert_mentions(&desk.read("t.csv"), &["Sunny,Direct sun casts crisp shadows.,yes,,Daylight,"]);
    for file in ["t.csv", "t.json"] {
        let other = Desk::without_shared_models();
        other.write("taxonomy", desk.read(file));
        assert_eq!(other.json(&["taxonomy", "import", P, "taxonomy"])["warnings"], json!([]));
        other.json(&["taxonomy", "export", P, "t.csv"]);
        assert!(other.read("t.csv") == desk.read("t.csv"), "{file}");
    }
}

#[test]
fn the_cinematography_preset_knows_shotbenchs_terms_and_refines_it_fairly() {
    let Some(file) = data("shotbench/original.tsv") else { return };
    let desk = Desk::without_shared_models();
    desk.json(&["import", P, &file]);
    desk.json(&["checks", P, "--profile", "musebench"]);
    assert_eq!(
        desk.json(&["lint", P, "--rule", "proper-noun"]),
        json!([]),
        "even without a taxonomy, no term is a name"
    );
    desk.json(&["taxonomy", "preset", P, "cinematography"]);
    let unknown = desk.json_with_code(1, &["lint", P, "--rule", "unknown-term"]);
    assert!(list(&unknown).len() < 10, "{unknown}");

    let report = desk.json(&["refine", P]);
    let is_unknown = |left: &Value| left["reason"].as_str().unwrap().contains("is not a term");
    assert!(list(&report["expert"]).iter().all(is_unknown), "no real key is called a contradiction");
    assert_cannot_be_guessed(&report, &exported(&desk, &[]).1);
}
