//! The words that tell an answer from a mere mention. Mostly English, with "answer" in some other languages.

macro_rules! word_lists {
    ($($(#[$doc:meta])* $name:ident: $($word:literal)+;)*) => {$(
        $(#[$doc])*
        pub fn $name(word: &str) -> bool {
            matches!(word, $($word)|+)
        }
    )*};
}

word_lists! {
    /// Names the answer wherever it stands.
    is_answer: "answer" "answers" "ans" "boxed" "prediction" "verdict" "réponse" "réponses" "respuesta"
        "respuestas" "resposta" "risposta" "antwort" "antwoord" "ответ" "答" "案" "解" "답";

    /// Names the answer only when it is the right, best or final one.
    is_option: "option" "options" "choice" "choices" "letter" "letters" "selection" "response" "guess"
        "match" "statement" "statements" "opción" "项";

    is_choosing: "pick" "picked" "picking" "choose" "chose" "chosen" "choosing" "select" "selected"
        "selecting" "go" "going" "opt" "vote" "settle" "conclusion" "选" "選";

    is_believing: "think" "believe" "say" "guess" "conclude" "lean" "leaning" "sure" "certain";

    is_concluding: "so" "therefore" "thus" "hence" "finally" "overall" "ultimately" "leaves" "leaving" "it"
        "that" "but" "actually" "此" "故" "以" "donc" "also";

    /// Has an option for its object.
    points_at: "to" "with" "for" "as" "only" "just" "suggests" "suggesting" "indicates" "indicating" "matches"
        "matching" "supports" "means" "implies" "gives" "prefer" "favour" "favor" "favours" "favors";

    /// Says how sure an answer is.
    is_grading: "definitely" "certainly" "clearly" "obviously" "probably" "maybe" "perhaps" "possibly";

    is_linking: "is" "are" "was" "were" "be" "seems" "seem" "appears" "appear" "looks" "remains" "include"
        "est" "sont" "es" "son" "é" "è" "ist" "lautet" "是" "为" "為" "は" "은";

    /// May stand between a cue and what it points at.
    is_filler: "the" "a" "an" "to" "with" "for" "on" "would" "will" "should" "must" "has" "have" "can" "do"
        "does" "did" "isn" "aren" "wasn" "doesn" "don" "most" "likely" "probably" "clearly" "definitely"
        "certainly" "obviously" "indeed" "then" "here" "both" "all" "still" "really" "simply" "like"
        "towards" "toward" "either" "1" "la" "die" "correcte" "correcta" "correta" "corretta" "择" "应" "该"
        "え";

    is_article: "a" "an" "the";

    is_negation: "not" "no" "never" "neither" "nor" "cannot" "without" "than" "unlike" "except" "excluding"
        "exclude" "excludes" "eliminate" "eliminates" "eliminating" "reject" "discard" "lacks" "lack"
        "absence" "opposed" "pas" "nicht" "不" "非" "没" "除";

    is_approving: "correct" "right" "best" "true" "final" "my" "appropriate" "accurate" "suitable" "fitting"
        "likely" "plausible" "closest" "better" "fits" "fit" "matches" "applies" "apply" "正";

    is_superlative: "most" "best" "correct";

    is_disapproving: "wrong" "incorrect" "false" "unlikely" "less" "least" "too" "ruled" "excluded"
        "eliminated" "distractor" "distractors" "absent" "inaccurate" "implausible" "irrelevant" "other"
        "impossible" "错";

    /// Makes what follows a possibility, or someone's earlier thought.
    is_doubting: "if" "unless" "whether" "might" "may" "could" "maybe" "perhaps" "possibly" "possible"
        "initially" "initial" "thought" "tempting" "suppose" "otherwise";

    /// Takes back what was said before.
    is_correcting: "wait" "actually" "correction" "reflection" "reconsidering" "reconsider" "sorry"
        "mistake" "oops" "mean" "meant";

    /// Starts a clause that an earlier "not" or "if" has no hold on.
    is_turning: "but" "however" "so" "therefore" "thus" "hence" "because" "yet" "此" "故";

    /// Joins options into a list.
    is_joining: "and" "also" "as" "well" "plus" "nor" "et" "und" "y" "和" "与" "及" "と";

    is_or: "or" "ou" "oder" "vs" "versus" "或" "者";
}

/// Negations of two words.
pub fn sets_aside(first: &str, second: &str) -> bool {
    matches!(
        (first, second),
        ("instead", "of") | ("rule" | "rules" | "ruled" | "ruling", "out") | ("apart", "from")
    )
}

/// Follows the letter A, and never the article.
pub fn cannot_follow_article(word: &str) -> bool {
    is_linking(word) && word != "son"
        || is_joining(word) && word != "well"
        || is_or(word)
        || matches!(
            word,
            "because"
                | "since"
                | "would"
                | "fits"
                | "matches"
                | "describes"
                | "does"
                | "doesn"
                | "isn"
                | "has"
                | "could"
                | "might"
                | "should"
                | "cannot"
                | "but"
                | "given"
                | "based"
                | "due"
                | "with"
                | "for"
        )
}

/// Says that there is no answer to give.
pub fn is_refusal(first: &str, second: &str) -> bool {
    matches!(first, "unable" | "unclear" | "insufficient" | "unsure")
        || matches!((first, second), ("none", "of") | ("无", "法"))
        || matches!(first, "not" | "cannot")
            && matches!(
                second,
                "tell" | "determine" | "answer" | "know" | "sure" | "decide" | "enough" | "say"
            )
}
