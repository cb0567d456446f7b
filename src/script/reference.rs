//! The API reference and Luau type definitions, written from the tables that the VM is built from.

use std::fmt::Write;

use super::api::GROUPS;
use super::events::HANDLERS;
use super::luau::{Field, Head, Kind, Object};
use super::objects::{Container, KINDS};

/// Each type with its own fields. An item has a container's too, which are nil for other items.
fn types() -> impl Iterator<Item = (&'static Kind, Vec<&'static Field>)> {
    let listed =
        [Head::KIND].into_iter().chain(KINDS.iter().copied()).filter(|kind| kind.tag != Container::KIND.tag);
    listed.map(|kind| {
        let more = if kind.title == Container::KIND.title { Container::KIND.fields } else { &[] };
        (kind, kind.fields.iter().chain(more).collect())
    })
}

/// For luau-lsp.
pub fn definitions() -> String {
    let mut text = String::from("-- Fogfall's script API, for luau-lsp. `fogfall init` writes this file.\n");
    for (kind, fields) in types() {
        let base = kind.base.map(|base| format!("{} & ", base.title.to_string_lossy())).unwrap_or_default();
        let _ = writeln!(text, "\nexport type {} = {base}{{", kind.title.to_string_lossy());
        for field in fields {
            let _ = writeln!(
                text,
                "    --- {}\n    {}: {},",
                field.doc,
                field.name.to_string_lossy(),
                field.luau_type
            );
        }
        text.push_str("}\n");
    }
    text.push_str("\nexport type Target = vector | { position: vector }\n\ndeclare me: Me\ndeclare game: Game\ndeclare zone: Zone\n");
    for function in GROUPS.iter().flat_map(|(_, functions)| *functions) {
        let _ = writeln!(
            text,
            "\n--- {}\ndeclare function {}{}",
            function.doc,
            function.name.to_string_lossy(),
            function.signature
        );
    }
    text
}

/// The reference, as Markdown.
pub fn markdown() -> String {
    let cell = |text: &str| text.replace('|', "\\|");
    let mut text = String::from(
        "## Events\n\nDefine any of these as global functions.\n\n| function | when |\n|---|---|\n",
    );
    for handler in HANDLERS.iter().cycle().skip(HANDLERS.len() - 1).take(HANDLERS.len()) {
        let _ = writeln!(text, "| `{}({})` | {} |", handler.name, cell(handler.parameters), handler.doc);
    }
    for (group, functions) in GROUPS {
        let _ = write!(text, "\n## {group}\n\n| function | does |\n|---|---|\n");
        for function in functions {
            let _ = writeln!(
                text,
                "| `{}{}` | {} |",
                function.name.to_string_lossy(),
                function.signature,
                function.doc
            );
        }
    }
    for (kind, fields) in types() {
        let _ = write!(text, "\n## {}\n\n", kind.title.to_string_lossy());
        if let Some(base) = kind.base {
            let _ = write!(
                text,
                "Has every field of [{0}](#{1}), and:\n\n",
                base.title.to_string_lossy(),
                base.title.to_string_lossy().to_lowercase()
            );
        }
        text.push_str("| field | type | meaning |\n|---|---|---|\n");
        for field in fields {
            let _ = writeln!(
                text,
                "| `{}` | `{}` | {} |",
                field.name.to_string_lossy(),
                field.luau_type,
                field.doc
            );
        }
    }
    text
}
