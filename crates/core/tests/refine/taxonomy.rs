use clipwright_core::{
    item::Item,
    refine::Policy,
    taxonomy::{Category, Relation, Subclass, Taxonomy, TaxonomyEdit, TaxonomyError, Term, propose},
};

use crate::fixtures::{STOCK, edited, item, marked, numbered, taxonomy, term};

fn followed(edit: &TaxonomyEdit, item: &Item) -> Option<Item> {
    edit.follow(item, &taxonomy(), &edit.apply(&taxonomy()).unwrap().taxonomy)
}

fn outline(taxonomy: &Taxonomy) -> Vec<Vec<&str>> {
    let names = |subclass: &Subclass| {
        let mut names: Vec<_> =
            taxonomy.terms_of(subclass.id).iter().map(|term| term.name.as_str()).collect();
        names.sort();
        names
    };
    let mut groups: Vec<_> = taxonomy.subclasses().iter().map(names).collect();
    groups.sort();
    groups
}

#[test]
fn a_renamed_term_changes_in_options_and_yes_no_stems_and_nowhere_else() {
    let rename = TaxonomyEdit::RenameTerm { term: term(&taxonomy(), "Hard").id, name: "Crisp".into() };
    let after = followed(&rename, &item(&["Side, harsh.", "Hard and Back", "Hardly lit"])).unwrap();
    assert_eq!(marked(&after), ["*Side, Crisp.", "Crisp and Back", "Hardly lit"]);
    let asked = numbered(0, "Is the light of this shot Hard?", &["yes", "no"]);
    assert_eq!(followed(&rename, &asked).unwrap().stem, "Is the light of this shot Crisp?");
    assert_eq!(followed(&rename, &Item { category: "level".into(), ..item(&["Hard", "Easy"]) }), None);
}

#[test]
fn generated_questions_follow_their_wording() {
    let (before, hard) = (taxonomy(), term(&taxonomy(), "Hard").clone());
    let compound = numbered(0, STOCK, &["Hard, Silhouette", "Soft"]);
    let outcome = Policy::Strict.refine(&compound, &before, 0);
    let [choice, yes] = outcome.questions(&compound) else { panic!("one for each label") };
    assert_eq!(choice.stem, "Which of these best describes the light of this shot?");

    let quality = TaxonomyEdit::WordSubclass {
        subclass: hard.subclass,
        question: " How sharp are\nthe shadows? ".into(),
    };
    assert_eq!(followed(&quality, choice).unwrap().stem, "How sharp are the shadows?");
    assert_eq!(followed(&quality, yes), None);
    let silhouette = term(&before, "Silhouette").id;
    let rename = TaxonomyEdit::RenameTerm { term: silhouette, name: "Outline".into() };
    assert_eq!(followed(&rename, yes).unwrap().stem, "Does “Outline” describe the light of this shot?");
    let word = |term| TaxonomyEdit::WordTerm { term, question: "Is she only a shape?".into() };
    let (reworded, after) = (followed(&word(silhouette), yes).unwrap(), edited(&[word(silhouette)]));
    assert_eq!(after.asked_term(&reworded).unwrap().0.name, "Silhouette");
    assert_eq!(word(hard.id).apply(&after).err(), Some(TaxonomyError::QuestionTaken("Silhouette".into())));
}

#[test]
fn terms_that_mix_or_are_neighbours_are_rivals_but_no_contradiction() {
    let (source, gel) = (term(&taxonomy(), "Daylight").subclass, term(&taxonomy(), "G0").subclass);
    let id = |name| term(&taxonomy(), name).id;
    let after = edited(&[
        TaxonomyEdit::SetMixable { subclass: source, mixable: true },
        TaxonomyEdit::SetScale { subclass: gel, ordered: true, close_neighbours: false },
        TaxonomyEdit::SwapTerms { term: id("G1"), other: id("G2") },
        TaxonomyEdit::Relate { term: id("Haze"), other: id("Sunny"), relation: Relation::Excludes },
    ]);
    for (one, other, contradict) in
        [("Daylight", "Moonlight", false), ("G0", "G2", false), ("G0", "G1", true), ("Sunny", "Haze", true)]
    {
        let pair = [term(&after, one), term(&after, other)];
        assert_eq!(
            (after.all_exclude(&pair), after.contradiction(&pair).is_some()),
            (true, contradict),
            "{one}, {other}"
        );
    }
}

#[test]
fn a_preset_brings_only_what_the_project_has_not_set_up() {
    let category = taxonomy().categories()[0].id;
    let renamed = edited(&[TaxonomyEdit::RenameCategory { category, name: "lamps".into() }]);
    assert!(taxonomy().new_to(&renamed).categories().is_empty());
    assert_eq!(taxonomy().new_to(&Taxonomy::default()).terms(), taxonomy().terms());
}

#[test]
fn a_proposal_keeps_opposites_together() {
    let rows: [&[&str]; 3] = [
        &["Push in", "Pan left", "Pan right"],
        &["Push in and Pan left", "Push in", "Pull out"],
        &["Pan right", "Push in", "Pull out"],
    ];
    let items: Vec<_> = (0..12).map(|number| numbered(number, "What?", rows[number % 3])).collect();
    let proposed = propose(&items.iter().collect::<Vec<_>>(), &Taxonomy::default());
    assert_eq!(outline(&proposed), [["Pan left", "Pan right"], ["Pull out", "Push in"]]);
}

#[test]
fn merged_terms_become_one_option_and_the_key_survives() {
    let before = taxonomy();
    let merge = TaxonomyEdit::MergeTerm { term: term(&before, "Back").id, into: term(&before, "Side").id };
    assert_eq!(marked(&followed(&merge, &item(&["Side", "*Back", "Front"])).unwrap()), ["*Side", "Front"]);
    assert_eq!(marked(&followed(&merge, &item(&["Back, Side", "Front"])).unwrap()), ["*Side", "Front"]);
    let after = merge.apply(&before).unwrap().taxonomy;
    assert_eq!(term(&after, "back").name, "Side");
    assert!(after.overlap(term(&after, "Silhouette"), term(&after, "Side")), "links follow");
}

#[test]
fn a_moved_term_leaves_the_option_sets_of_its_old_subclass() {
    let before = taxonomy();
    let edit = TaxonomyEdit::MoveTerm { term: term(&before, "Front").id, to: term(&before, "Soft").subclass };
    assert_eq!(marked(&followed(&edit, &item(&["Side", "Front", "Back"])).unwrap()), ["*Side", "Back"]);
    assert_eq!(marked(&followed(&edit, &item(&["Front", "Side"])).unwrap()), ["*Front", "Hard", "Soft"]);
    assert_eq!(followed(&edit, &item(&["Side", "Sunny"])), None, "what was mixed stays for the queue");
}

#[test]
fn an_edit_that_would_make_the_taxonomy_ambiguous_is_refused() {
    let before = taxonomy();
    let id = |name| term(&before, name).id;
    let refusal = |edit: TaxonomyEdit| edit.apply(&before).err();
    let implies =
        |term, other| TaxonomyEdit::Relate { term: id(term), other: id(other), relation: Relation::Implies };
    assert!(matches!(
        refusal(TaxonomyEdit::RenameTerm { term: id("Soft"), name: "HARSH".into() }),
        Some(TaxonomyError::SpellingTaken { .. })
    ));
    assert_eq!(refusal(TaxonomyEdit::AddCategory { name: " ".into() }), Some(TaxonomyError::EmptyName));
    assert!(matches!(refusal(implies("Sunny", "Moonlight")), Some(TaxonomyError::Contradiction(..))));
    let chained = implies("Flare", "Sunny").apply(&before).unwrap().taxonomy;
    assert!(matches!(implies("Daylight", "Flare").apply(&chained).err(), Some(TaxonomyError::Circular(..))));
}

#[test]
fn a_new_term_may_take_the_old_name_of_a_renamed_one() {
    let soft = term(&taxonomy(), "Soft").clone();
    let renamed = TaxonomyEdit::RenameTerm { term: soft.id, name: "Gentle".into() }
        .apply(&taxonomy())
        .unwrap()
        .taxonomy;
    let added = TaxonomyEdit::AddTerm { subclass: soft.subclass, name: "Soft".into() }
        .apply(&renamed)
        .unwrap()
        .taxonomy;
    for after in [added, renamed.merged_with(&taxonomy())] {
        assert!(term(&after, "Gentle").id == soft.id && term(&after, "Soft").id != soft.id);
    }
}

#[test]
fn a_bare_list_replaces_a_category_and_keeps_what_it_does_not_mention() {
    let category = Category::named("Light", 0);
    let subclass = Subclass::named(category.id, "edge", 0);
    let terms = ["hard", "Dappled"].map(|name| Term::named(&subclass, name, 0));
    let after = taxonomy().replaced_by(&Taxonomy::new(vec![category], vec![subclass], terms.into()));
    assert_eq!(outline(&after), [["Dappled", "Hard"]]);
    assert_eq!(term(&after, "Harsh").name, "Hard");
}

#[test]
fn an_import_meets_the_projects_terms_by_their_aliases() {
    let category = Category::named("light", 0);
    let subclass = Subclass::named(category.id, "quality", 0);
    let terms = [("Diffuse", "soft"), ("Harsh", "Crisp"), ("Hard", "Sharp")]
        .map(|(name, alias)| Term { aliases: vec![alias.into()], ..Term::named(&subclass, name, 0) });
    let after = taxonomy().merged_with(&Taxonomy::new(vec![category], vec![subclass], terms.into()));
    assert!(outline(&after).contains(&vec!["Hard", "Harsh", "Soft"]));
    assert_eq!(term(&after, "Diffuse").name, "Soft");
    assert_eq!(term(&after, "Hard").aliases, ["Sharp"], "“Harsh” is a term of its own now");
}

#[test]
fn a_proposal_parts_terms_that_are_true_together_and_passes_over_prose() {
    let rows: [&[&str]; 4] = [
        &["Red", "Blue", "Near"],
        &["Near", "Far."],
        &["Red, Near", "Blue, Far"],
        &["Blue, Far", "Red, Far"],
    ];
    let mut items: Vec<_> = (0..12).map(|number| numbered(number, "What?", rows[number % 4])).collect();
    let prose = |number| {
        numbered(number, "Why?", &[&format!("Because {number}"), &format!("Lest {number}"), "No reason"])
    };
    items.extend((12..24).map(|number| Item { category: "intent".into(), ..prose(number) }));
    let items: Vec<_> = items.iter().collect();
    assert_eq!(outline(&propose(&items, &Taxonomy::default())), [["Blue", "Red"], ["Far", "Near"]]);
    assert!(propose(&items, &taxonomy()).categories().is_empty(), "a category with terms is left alone");
}

#[test]
fn options_complete_from_names_and_aliases_with_their_own_subclass_first() {
    let taxonomy = taxonomy();
    let offered = |options: &[&str]| {
        taxonomy.completions(&item(options), 0).into_iter().map(|(text, _)| text).collect::<Vec<_>>()
    };
    assert_eq!(offered(&["s", "Overcast"]), ["Sunny", "Side", "Soft", "Silhouette"]);
    assert_eq!(offered(&["Side, hars", ""]), ["Side, Hard"]);
    assert_eq!(offered(&["si", "Side"]), ["Silhouette"]);
    assert!(
        offered(&["Side", ""]).is_empty()
            && offered(&["ide", ""]).is_empty()
            && offered(&["At dusk, s", ""]).is_empty()
    );
}
