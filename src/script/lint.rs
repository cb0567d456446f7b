//! Warnings for functions that were meant to be events, but would never be called.

use super::Script;
use super::events::HANDLERS;
use crate::config::{Diagnostic, Label};

/// The name that a line defines at the top level, and whether it is local.
fn definition(line: &str) -> Option<(&str, bool)> {
    let code = line.strip_prefix("local ").unwrap_or(line);
    let name = match code.trim_start().strip_prefix("function ") {
        Some(rest) => rest.split('(').next()?,
        None => code.split_once('=').filter(|(_, value)| value.trim_start().starts_with("function"))?.0,
    };
    Some((name.trim(), code.len() < line.len()))
}

pub fn warnings(script: &Script) -> Vec<Diagnostic> {
    let source = &script.main().source;
    let defined: Vec<_> = source.text.lines().zip(1..).filter_map(|(line, number)| Some((definition(line.trim_start())?, number))).collect();
    let warning = |&((name, is_local), line): &((&str, bool), usize)| {
        let fold = |name: &str| name.replace('_', "").to_lowercase();
        let distance = |handler: &&str| strsim::damerau_levenshtein(&fold(name), &fold(handler));
        let meant = HANDLERS.iter().map(|handler| handler.name).filter(|_| name.len() < 40).min_by_key(distance)?;
        let is_called = || source.text.matches(name).count() > 1 && name != meant;
        if distance(&meant) > usize::from(!is_local) || defined.iter().any(|(other, _)| *other == (meant, false)) || is_called() {
            return None;
        }
        let help = if is_local { format!("write `function {meant}`, without `local`") } else { format!("did you mean `{meant}`?") };
        Some(Diagnostic::warning(format!("the game never calls this `{name}`")).at(Label::on_line(source, line)).help(help))
    };
    defined.iter().take(2000).filter_map(warning).collect()
}
