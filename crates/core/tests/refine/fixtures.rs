use clipwright_core::{
    id::RawId,
    item::{Item, Origin},
    refine::Plan,
    taxonomy::{Category, Subclass, Taxonomy, TaxonomyEdit, Term},
};

pub const SUBCLASSES: [(&str, &[&str]); 7] = [
    ("direction", &["Front", "Side", "Back"]),
    ("quality", &["Hard", "Soft"]),
    ("effect", &["Silhouette"]),
    ("gel", &["G0", "G1", "G2", "G3", "G4", "G5", "G6", "G7", "G8", "G9"]),
    ("source", &["Daylight", "Moonlight", "Firelight", "Mixed"]),
    ("sky", &["Sunny", "Overcast"]),
    ("extras", &["Haze", "Flare"]),
];

/// Sunny and Overcast imply Daylight; Mixed overlaps Firelight; Silhouette overlaps Back; "extras" is not exclusive.
pub fn taxonomy() -> Taxonomy {
    let category = Category::named("light", 0);
    let (mut subclasses, mut terms) = (vec![], vec![]);
    for ((name, names), position) in SUBCLASSES.into_iter().zip(0..) {
        let subclass =
            Subclass { exclusive: name != "extras", ..Subclass::named(category.id, name, position) };
        let id = |name| Term::named(&subclass, name, 0).id;
        for (&name, position) in names.iter().zip(0..) {
            let mut term = Term::named(&subclass, name, position);
            match name {
                "Sunny" | "Overcast" => term.implies.push(id("Daylight")),
                "Mixed" => term.overlaps.push(id("Firelight")),
                "Silhouette" => term.overlaps.push(id("Back")),
                "Hard" => term.aliases.push("Harsh".into()),
                _ => {}
            }
            terms.push(term);
        }
        subclasses.push(subclass);
    }
    Taxonomy::new(vec![category], subclasses, terms)
}

pub fn edited(edits: &[TaxonomyEdit]) -> Taxonomy {
    edits.iter().fold(taxonomy(), |taxonomy, edit| edit.apply(&taxonomy).unwrap().taxonomy)
}

pub fn applied(items: &[Item], plan: &Plan) -> Vec<Item> {
    let stands = items.iter().zip(&plan.outcomes).flat_map(|(item, outcome)| outcome.questions(item));
    stands.chain(&plan.proposals).cloned().collect()
}

pub fn term<'a>(taxonomy: &'a Taxonomy, name: &str) -> &'a Term {
    taxonomy.term(taxonomy.categories()[0].id, name).unwrap()
}

/// The options that start with `*` are the keys; if none does, the first is.
pub fn numbered(number: usize, stem: &str, options: &[&str]) -> Item {
    let starred = options.iter().any(|text| text.starts_with('*'));
    let mut item = Item {
        id: Origin::item_id("test", &number.to_string()),
        origin: Some(Origin { collection: "test".into(), id: Some(number.to_string()) }),
        source: Some(RawId::derive(&[&number.to_le_bytes()]).into()),
        stem: stem.into(),
        category: "light".into(),
        ..Item::default()
    };
    let is_key = |at: usize, text: &str| if starred { text.starts_with('*') } else { at == 0 };
    item.set_options(
        options.iter().enumerate().map(|(at, text)| (text.trim_start_matches('*').into(), is_key(at, text))),
    );
    Item { multi_select: item.keys().count() > 1, ..item }
}

/// It says nothing of its own, so the taxonomy's wording replaces it.
pub const STOCK: &str = "What's the light of this shot?";

pub fn item(options: &[&str]) -> Item {
    numbered(0, "How is it lit?", options)
}

/// Sorted, with `*` before each key.
pub fn marked(item: &Item) -> Vec<String> {
    let mut texts: Vec<_> = item
        .options
        .iter()
        .map(|option| format!("{}{}", if option.key { "*" } else { "" }, option.text))
        .collect();
    texts.sort();
    texts
}
