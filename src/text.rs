//! Text for people to read.

/// Users' text as one harmless line: nothing in it can move a terminal's cursor or reorder the line.
pub fn plain(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c.is_control() || reorders(c) { ' ' } else { c }).collect()
}

/// The candidate most like `wrong`, ignoring case and separators, if any is alike enough to be meant.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let fold = |text: &str| -> String {
        let letters = text.chars().filter(|c| c.is_alphanumeric()).take(64);
        letters.flat_map(char::to_lowercase).collect()
    };
    let wrong = fold(wrong);
    let likeness = |candidate: &str| {
        let candidate = fold(candidate);
        let shortest = candidate.len().min(wrong.len());
        let contained = shortest >= 3 && (candidate.contains(&wrong) || wrong.contains(&candidate));
        let edits = strsim::normalized_damerau_levenshtein(&wrong, &candidate);
        if contained { 0.5 + edits / 2.0 } else { edits }
    };
    let scored = candidates.into_iter().map(|name| (likeness(name), name));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|(score, _)| *score >= 0.55).map(|(_, name)| name)
}

/// What to tell someone who typed `wrong`: the nearest name, or else what there is to choose from.
pub fn suggest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 30;
    let names: Vec<&str> = candidates.into_iter().collect();
    if let Some(name) = nearest(wrong, names.iter().copied()) {
        return format!("did you mean `{name}`?");
    }
    match names.len() {
        0 => "there are none to choose from".to_owned(),
        1..=MOST_LISTED => format!("choose from: {}", names.join(", ")),
        _ => format!("choose from: {}, ...", names[..MOST_LISTED].join(", ")),
    }
}

/// Minutes and seconds, such as `4:05`.
pub fn clock(secs: f32) -> String {
    let whole = secs.max(0.0) as u32;
    format!("{}:{:02}", whole / 60, whole % 60)
}

/// A count with its noun, such as `1 kill` or `3 kills`.
pub fn counted(count: usize, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ if noun.ends_with("ch") => format!("{count} {noun}es"),
        _ => format!("{count} {noun}s"),
    }
}

/// The name with a capital first letter, for headings.
pub fn capitalised(name: &str) -> String {
    let name = plain(name);
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
