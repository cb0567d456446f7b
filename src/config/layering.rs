//! Lays each folder's copy of a file over the last: field by field, and entry by entry.
//!
//! Values stay as pieces of their files until the end, so that each keeps its place, and so that
//! an entry that ends up disabled is never checked.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use ron::value::RawValue;
use serde::Deserializer;
use serde::de::{DeserializeSeed, MapAccess, Visitor};

use super::kind::reader;
use super::reading::{File, Reading};
use super::record::{FieldName, Record, SetField};
use super::{Diagnostic, Impact, Ref, Spawn, Table, lexer, slips};
use crate::name::Name;
use crate::{limits, text};

/// The longest run of entries, each `like` the next.
const LONGEST_LIKE_CHAIN: usize = 32;

type Fields<'a> = Vec<(Ref, &'a str)>;

fn value_of<'a>(fields: &[(Ref, &'a str)], name: &str) -> Option<&'a str> {
    fields.iter().find(|(key, _)| key.name.as_str() == name).map(|(_, value)| *value)
}

/// Reads `(field: value)` or `{"name": value}`, leaving each value as text.
#[derive(Clone, Copy)]
enum Unparsed {
    Fields,
    Entries,
}

impl<'de> DeserializeSeed<'de> for Unparsed {
    type Value = Fields<'de>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Fields<'de>, D::Error> {
        match self {
            Self::Fields => from.deserialize_struct("", &[], self),
            Self::Entries => from.deserialize_map(self),
        }
    }
}

impl<'de> Visitor<'de> for Unparsed {
    type Value = Fields<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("named values")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields<'de>, A::Error> {
        let mut fields = Vec::new();
        while let Some(key) = match self {
            Self::Fields => map.next_key_seed(FieldName)?,
            Self::Entries => map.next_key()?,
        } {
            if fields.len() == limits::TABLE_ENTRIES {
                let limit = format!("is past the limit of {} entries", limits::TABLE_ENTRIES);
                return Err(serde::de::Error::custom(limit));
            }
            fields.push((key, map.next_value::<&RawValue>()?.get_ron()));
        }
        Ok(fields)
    }
}

#[derive(Clone)]
struct Entry<'a> {
    name: Ref,
    enabled: bool,
    fields: IndexMap<Name, (Ref, &'a str)>,
}

/// A table after every layer, with its entries not yet parsed.
#[derive(Default)]
pub struct Draft<'a> {
    table: &'static str,
    entries: IndexMap<Name, Entry<'a>>,
}

impl<'a> Reading<'a> {
    /// Reads every layer of `file_name`: its own fields as an `R`, and its `tables` as drafts.
    pub fn file<R: Record, const N: usize>(
        &mut self,
        file_name: &str,
        tables: [&'static str; N],
    ) -> (R, [Draft<'a>; N]) {
        let stem = file_name.trim_end_matches(".ron");
        let mut record = R::default();
        let mut drafts = tables.map(|table| Draft { table, ..Draft::default() });
        for file in self.files.iter().filter(|file| file.name == file_name) {
            let Some(fields) = self.fields_of(file) else {
                self.incomplete.extend(tables);
                continue;
            };
            let inherits = value_of(&fields, "inherit").and_then(|value| self.parse(value, reader::<bool>()))
                != Some(false);
            for draft in &mut drafts {
                self.lay_table(draft, file, value_of(&fields, draft.table), inherits);
            }
            let mut extras = tables.to_vec();
            extras.extend((N > 0).then_some("inherit"));
            for &(key, value) in fields.iter().filter(|(key, _)| !extras.contains(&key.name.as_str())) {
                self.set_field(&mut record, stem, key, value, &extras);
            }
        }
        (record, drafts)
    }

    fn fields_of(&mut self, file: &'a File) -> Option<Fields<'a>> {
        if let Some(slip) = slips::find_slip(&file.source) {
            self.report(slip);
            return None;
        }
        if lexer::code(&file.source.text).next().is_none() {
            return Some(Vec::new());
        }
        self.named_values(&file.source.text, Unparsed::Fields)
    }

    fn named_values(&mut self, text: &'a str, form: Unparsed) -> Option<Fields<'a>> {
        let fields = self.parse(text, form)?;
        let mut seen = HashMap::new();
        for &(key, _) in &fields {
            if let Some(first) = seen.insert(key.name, key) {
                let first = self.label_of(first).map(|label| label.noted("first here"));
                self.report(
                    Diagnostic::error(format!("`{}` is given twice", key.name))
                        .at(self.label_of(key))
                        .at(first),
                );
            }
        }
        Some(fields)
    }

    fn set_field<R: Record>(
        &mut self,
        record: &mut R,
        path: &str,
        key: Ref,
        value: &'a str,
        extras: &[&'static str],
    ) {
        if R::NAMES.contains(&key.name.as_str()) {
            if self.parse(value, SetField(record, &key.name)).is_some() {
                self.places.insert(format!("{path}.{}", key.name), value);
            }
        } else if self.has_room() {
            let inner = [("impact", Impact::NAMES, "( )"), ("spawns", Spawn::NAMES, "[( )]")];
            let home = inner
                .into_iter()
                .find(|(field, names, _)| R::NAMES.contains(field) && names.contains(&key.name.as_str()));
            let help = match home {
                Some((field, _, brackets)) => format!("put it inside `{field}: {brackets}`"),
                None => text::suggest(&key.name, R::NAMES.iter().chain(extras).copied()),
            };
            let message = format!("{} has no field `{}`", R::TITLE, key.name);
            self.report(Diagnostic::error(message).at(self.label_of(key)).help(help));
        }
    }

    fn lay_table(&mut self, draft: &mut Draft<'a>, file: &File, text: Option<&'a str>, inherits: bool) {
        let given = text.map_or(Some(Vec::new()), |text| self.named_values(text, Unparsed::Entries));
        if given.is_none() {
            self.incomplete.insert(draft.table);
        }
        let mut patches = IndexMap::new();
        for (name, text) in given.into_iter().flatten() {
            patches.insert(name.name, (name, self.named_values(text, Unparsed::Fields).unwrap_or_default()));
        }
        let below = std::mem::take(&mut draft.entries);
        let patching = inherits && !(file.is_base && text.is_some());
        let layer = TableLayer { below: &below, patches: &patches, patching };
        if patching {
            draft.entries = below.clone();
        }
        for &name in patches.keys() {
            draft.entries.insert(name, self.patched(&layer, name, 0));
        }
        for name in below.keys().filter(|name| below[*name].enabled) {
            if !draft.entries.get(name).is_some_and(|entry| entry.enabled) {
                self.removed.insert((draft.table, *name), file.layer);
            }
        }
    }

    /// The entry as this layer leaves it. `depth` counts the `like`s followed to get here.
    fn patched(&mut self, layer: &TableLayer<'a, '_>, name: Name, depth: usize) -> Entry<'a> {
        let (key, patch) = &layer.patches[&name];
        let old = layer.below.get(&name).filter(|_| layer.patching);
        let like = value_of(patch, "like").and_then(|value| self.parse(value, reader::<Ref>()));
        let model = like.and_then(|like| self.model(layer, name, like, depth));
        let mut fields = model.as_ref().or(old).map(|entry| entry.fields.clone()).unwrap_or_default();
        let own = patch.iter().filter(|(key, _)| !matches!(key.name.as_str(), "like" | "enabled"));
        fields.extend(own.map(|&(key, value)| (key.name, (key, value))));
        let enabled = value_of(patch, "enabled").and_then(|value| self.parse(value, reader::<bool>()));
        if enabled == Some(false)
            && patch.len() == 1
            && !layer.below.contains_key(&name)
            && self.has_room_to_warn()
        {
            let help = text::suggest(&name, layer.below.keys().map(|name| name.as_str()));
            self.report(
                Diagnostic::warning(format!("there is no `{name}` to disable"))
                    .at(self.label_of(*key))
                    .help(help),
            );
        }
        Entry { name: *key, enabled: enabled.unwrap_or(old.is_none_or(|old| old.enabled)), fields }
    }

    fn model(
        &mut self,
        layer: &TableLayer<'a, '_>,
        name: Name,
        like: Ref,
        depth: usize,
    ) -> Option<Entry<'a>> {
        let problem = if depth == LONGEST_LIKE_CHAIN {
            Diagnostic::error(format!(
                "`like` goes round in a loop, or past the limit of {LONGEST_LIKE_CHAIN} entries"
            ))
        } else if like.name != name && layer.patches.contains_key(&like.name) {
            return Some(self.patched(layer, like.name, depth + 1));
        } else if let Some(entry) = layer.below.get(&like.name) {
            return Some(entry.clone());
        } else if !self.has_room() {
            return None;
        } else {
            let names = layer.below.keys().chain(layer.patches.keys()).filter(|other| **other != name);
            Diagnostic::error(format!("there is no `{}` to be like", like.name))
                .help(text::suggest(&like.name, names.map(|name| name.as_str())))
        };
        self.report(problem.at(self.label_of(like)));
        None
    }

    /// Parses the entries that are still enabled.
    pub fn table<R: Record>(&mut self, draft: Draft<'a>) -> Table<R> {
        let mut table = Table::new();
        for (name, entry) in draft.entries.into_iter().filter(|(_, entry)| entry.enabled) {
            let path = format!("{}.{name}", draft.table);
            if let Some(text) = self.text_of(entry.name) {
                self.places.insert(path.clone(), text);
            }
            let mut record = R::default();
            for &(key, value) in entry.fields.values() {
                self.set_field(&mut record, &path, key, value, &["enabled", "like"]);
            }
            let is_given = |field: &str| entry.fields.contains_key(&Name::new(field));
            for field in R::FIELDS.iter().filter(|field| field.default.is_none() && !is_given(field.name)) {
                let message = format!("`{name}` has no `{}`", field.name);
                self.report(Diagnostic::error(message).at(self.label_of(entry.name)).help(field.doc.trim()));
            }
            table.insert(name, Arc::new(record));
        }
        table
    }
}

struct TableLayer<'a, 'b> {
    below: &'b IndexMap<Name, Entry<'a>>,
    patches: &'b IndexMap<Name, (Ref, Fields<'a>)>,
    /// Whether entries below stay, and are changed only where named.
    patching: bool,
}
