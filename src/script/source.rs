//! A team's script: its file, the files it requires, and their bytecode.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use mlua::chunk::Compiler;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::diagnose;
use super::lexer::{self, Token};
use super::lint::MOST_WARNINGS;
use crate::config::{Diagnostic, Folder, Label, Severity, Source, Unsaved};
use crate::{limits, text};

/// Any more are compiled at each `require`, so what one fighter asks for never changes what another gets.
const MOST_FILES_KEPT: usize = 2 * limits::SCRIPT_FILES;

pub struct Chunk {
    pub source: Arc<Source>,
    pub bytecode: Vec<u8>,
}

pub struct Script {
    /// The file's name without `.luau`.
    pub name: String,
    home: Folder,
    /// Its folder within `home`, empty or ending in `/`.
    prefix: &'static str,
    main: Arc<Chunk>,
    /// By path from its folder. A file that does not compile keeps the reason.
    modules: Mutex<BTreeMap<String, Result<Arc<Chunk>, Diagnostic>>>,
    /// Covers the text of its file, and of those it requires by a literal path.
    pub fingerprint: u64,
    /// Warnings for the literal paths that are missing or refused.
    pub(super) failed_requires: Vec<Diagnostic>,
}

impl Script {
    /// From a config folder's `scripts/`.
    pub fn named(name: &str, folder: &Folder, unsaved: &Unsaved) -> Result<Self, Diagnostic> {
        Self::load(folder.clone(), "scripts/", &format!("{name}.luau"), unsaved)
    }

    pub fn from_file(path: &Path, unsaved: &Unsaved) -> Result<Self, Diagnostic> {
        // A link that the user named is followed; only links within a script's folder are suspect.
        let path = path.canonicalize().ok().filter(|_| path.is_symlink()).unwrap_or_else(|| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        Self::load(
            Folder::Disk(folder.to_owned()),
            "",
            &path.file_name().unwrap_or_default().to_string_lossy(),
            unsaved,
        )
    }

    fn load(home: Folder, prefix: &'static str, file: &str, unsaved: &Unsaved) -> Result<Self, Diagnostic> {
        let main = compile(&home, &format!("{prefix}{file}"), unsaved)?;
        let name = file.strip_suffix(".luau").or(file.strip_suffix(".lua")).unwrap_or(file).to_owned();
        let mut script = Self {
            name,
            home,
            prefix,
            main: main.clone(),
            modules: Mutex::default(),
            fingerprint: 0,
            failed_requires: Vec::new(),
        };
        // Files named in the text are compiled now, so that a fault in one stops the match from starting.
        let mut found = vec![(String::new(), main)];
        let mut next = 0;
        while let Some((path, chunk)) = found.get(next).cloned() {
            next += 1;
            script.fingerprint = xxh3_64_with_seed(chunk.source.text.as_bytes(), script.fingerprint);
            for (written, range) in literal_requires(&chunk.source.text) {
                if found.len() > limits::SCRIPT_FILES {
                    break;
                }
                let loaded = resolve(&path, written).map_err(Diagnostic::error).and_then(|required| {
                    script.compiled(&required, unsaved).map(|module| (required, module))
                });
                match loaded {
                    Ok(module) if found.iter().all(|(known, _)| *known != module.0) => found.push(module),
                    Err(fault) if !fault.labels.is_empty() => return Err(fault),
                    // One that is missing or refused is an error only if the script gets as far as asking.
                    Err(fault) if script.failed_requires.len() < MOST_WARNINGS => {
                        let meant = script.meant_by(&path, written, unsaved);
                        let help = meant.map(|meant| format!("did you mean `{meant}`?"));
                        let warning = Diagnostic { severity: Severity::Warning, help, ..fault };
                        script.failed_requires.push(warning.at(Label::new(&chunk.source, range)));
                    }
                    _ => {}
                }
            }
        }
        Ok(script)
    }

    /// A path like `written` that the module at `from` could require.
    fn meant_by(&self, from: &str, written: &str, unsaved: &Unsaved) -> Option<String> {
        let within = written.strip_prefix("./").unwrap_or(written);
        let folder = folder_of(within);
        let place = |name: &str| {
            Some(format!("{}{}", self.prefix, resolve(from, &format!("./{folder}{name}")).ok()?))
        };
        let name = within[folder.len()..].trim_end_matches(".luau");
        let entries = self.home.join(folder_of(&place(name)?)).entries();
        let near = text::nearest(name, entries.iter().filter_map(|entry| entry.strip_suffix(".luau")))?;
        let is_readable = matches!(self.home.read(&place(near)?, unsaved), Ok(Some(_)));
        is_readable.then(|| format!("./{folder}{near}"))
    }

    pub fn main(&self) -> &Arc<Chunk> {
        &self.main
    }

    /// Its own file and those it has required so far.
    pub fn sources(&self) -> Vec<Arc<Source>> {
        let modules = self.modules.lock().unwrap_or_else(PoisonError::into_inner);
        [&self.main].into_iter().chain(modules.values().flatten()).map(|chunk| chunk.source.clone()).collect()
    }

    /// What its first comment says, to describe it in menus.
    pub fn about(&self) -> String {
        let comments = self.main.source.text.lines().map_while(|line| line.trim().strip_prefix("--"));
        text::plain(comments.map(str::trim).find(|line| !line.starts_with('!')).unwrap_or(""))
    }

    /// The file that `require(written)` means in the module at `from`, with its path.
    pub fn require(&self, from: &str, written: &str) -> Result<(String, Arc<Chunk>), String> {
        let path = resolve(from, written)?;
        self.compiled(&path, &Unsaved::new()).map(|chunk| (path, chunk)).map_err(|fault| {
            let place = fault.labels.first().map(|label| format!("{}:{}: ", label.source.path, label.line()));
            format!("{}{}", place.unwrap_or_default(), fault.message)
        })
    }

    fn compiled(&self, path: &str, unsaved: &Unsaved) -> Result<Arc<Chunk>, Diagnostic> {
        let mut modules = self.modules.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = modules.get(path) {
            return known.clone();
        }
        let compiled = compile(&self.home, &format!("{}{path}", self.prefix), unsaved);
        let is_unread = matches!(&compiled, Err(fault) if fault.labels.is_empty());
        if !is_unread && modules.len() < MOST_FILES_KEPT {
            modules.insert(path.to_owned(), compiled.clone());
        }
        compiled
    }
}

/// Each path that is the whole argument of a `require`, with its place in the text.
fn literal_requires(text: &str) -> Vec<(&str, Range<usize>)> {
    let tokens = lexer::code(text);
    let calls = lexer::plain_names(&tokens).filter(|(_, name, _)| name.text == "require");
    let paths = calls.filter_map(|(_, _, after)| match after {
        [Token { text: "(", .. }, path, Token { text: ")", .. }, ..] | [path, ..] => {
            Some((path.literal()?, path.range()))
        }
        [] => None,
    });
    paths.collect()
}

/// Empty, or ending in `/`.
fn folder_of(path: &str) -> &str {
    path.rfind('/').map_or("", |end| &path[..=end])
}

fn resolve(from: &str, written: &str) -> Result<String, String> {
    let is_plain =
        |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':', '\0']);
    let path = written.strip_prefix("./").filter(|path| path.len() <= 200 && path.split('/').all(is_plain));
    let path = path.ok_or("the path must start with \"./\" and stay within the script's own folder")?;
    Ok(format!("{}{}.luau", folder_of(from), path.strip_suffix(".luau").unwrap_or(path)))
}

fn compile(home: &Folder, path: &str, unsaved: &Unsaved) -> Result<Arc<Chunk>, Diagnostic> {
    let missing = || Diagnostic::error(format!("there is no file {}", home.join(path).label()));
    let source = home.read(path, unsaved)?.ok_or_else(missing)?;
    if let Some(at) = source.text.find('\0') {
        let error = Diagnostic::error("Luau would take this NUL character for the end of the script");
        return Err(error.at(Label::new(&source, at..at + 1)).help("remove it, and save the file as UTF-8"));
    }
    let compiler = Compiler::new()
        .set_optimization_level(2)
        .set_vector_ctor("vec")
        // Otherwise Luau reads `me.health` once, as the chunk loads, and it never changes.
        .set_mutable_globals(["me", "game", "zone"])
        // Their fast paths would skip the charge for size.
        .set_disabled_builtins(["unpack", "table.unpack", "tonumber"]);
    let bytecode = compiler.compile(&source.text).map_err(|error| diagnose::syntax_error(error, &source))?;
    Ok(Arc::new(Chunk { source, bytecode }))
}
