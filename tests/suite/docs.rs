//! The manual is true: its references match the code, its examples load, and its links lead somewhere.
//! With `FOGFALL_WRITE_DOCS` set, the generated pages are written afresh.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;
use fogfall::config::lexer::{self, Class};
use fogfall::config::{FILES, Folder, Unsaved, reference};

use crate::support::{choice, folder_with};

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// What belongs between `<!-- generated: NAME -->` and `<!-- end -->`.
fn generated(name: &str) -> String {
    let sections = reference::sections();
    match name {
        "script API" => fogfall::script::reference::markdown(),
        "all fields" => sections
            .iter()
            .map(|section| format!("## {}\n\n{}", section.heading, section.table()))
            .collect::<Vec<_>>()
            .join("\n"),
        _ => sections
            .iter()
            .find(|section| section.heading == name)
            .unwrap_or_else(|| panic!("no section {name}"))
            .table(),
    }
}

#[test]
fn every_field_and_function_is_in_the_references_as_the_code_describes_it() {
    let mut found = Vec::new();
    for (path, page) in pages() {
        let mut parts = page.split("<!-- generated: ");
        let mut fresh = parts.next().unwrap().to_owned();
        for part in parts {
            let (name, rest) = part.split_once(" -->").unwrap();
            fresh += &format!(
                "<!-- generated: {name} -->\n\n{}\n<!-- end -->{}",
                generated(name),
                rest.split_once("<!-- end -->").unwrap().1
            );
            found.push(name.to_owned());
        }
        if std::env::var_os("FOGFALL_WRITE_DOCS").is_some() {
            fs::write(&path, fresh).unwrap();
        } else {
            assert!(
                fresh == page,
                "{} is out of date: run the tests with FOGFALL_WRITE_DOCS=1",
                path.display()
            );
        }
    }
    assert!(
        ["script API", "all fields", "Hazard", "Impact", "Effect", "Element"]
            .iter()
            .all(|name| found.contains(&name.to_string())),
        "{found:?}"
    );
}

#[test]
fn every_field_that_a_stock_file_uses_is_in_the_field_reference() {
    let reference = generated("all fields");
    for file in FILES {
        let source = Folder::stock().read(file, &Unsaved::new()).unwrap().unwrap();
        let tokens: Vec<_> = lexer::code(&source.text).collect();
        let fields = tokens
            .windows(2)
            .filter(|pair| pair[0].class == Class::Word && pair[1].text == ":")
            .map(|pair| pair[0].text);
        let tables = ["hazards", "weapons", "effects", "items", "structures", "sounds", "like", "enabled"];
        for field in fields.filter(|field| !tables.contains(field)) {
            assert!(
                reference.contains(&format!("| `{field}` |")) || reference.contains(&format!("{field}: ")),
                "{file}: {field}"
            );
        }
    }
}

#[test]
fn every_ron_example_loads_as_a_mod_with_no_warning() {
    let mut examples = 0;
    for (path, page) in pages() {
        for block in blocks(&page, "ron") {
            let named = block
                .strip_prefix("// ")
                .and_then(|rest| FILES.into_iter().find(|file| rest.starts_with(file)));
            let file = named.unwrap_or_else(|| {
                panic!("{}: an example must start with its file's name:\n{block}", path.display())
            });
            let folder = folder_with(&[(file, block)]);
            let diagnostics = choice(&[folder.path().to_str().unwrap()], &[]).prepare().diagnostics;
            assert!(diagnostics.is_empty(), "{}:\n{}", path.display(), diagnostics[0].render(false));
            examples += 1;
        }
    }
    assert!(examples >= 5);
}

#[test]
fn every_command_in_the_manual_is_one_that_the_program_takes() {
    let mut commands = 0;
    for (path, page) in pages() {
        for line in blocks(&page, "sh")
            .iter()
            .flat_map(|block| block.lines())
            .filter(|line| line.starts_with("fogfall"))
        {
            let words = shlex::split(line).unwrap().into_iter().take_while(|word| word != ">" && word != "|");
            let refusal = fogfall::cli::Cli::try_parse_from(words).err().filter(|error| error.use_stderr());
            assert!(refusal.is_none(), "{}: {line}", path.display());
            commands += 1;
        }
    }
    assert!(commands >= 10);
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, page) in pages() {
        let targets = page
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
            .filter(|target| !target.starts_with("http"));
        for target in targets {
            assert!(path.parent().unwrap().join(target).exists(), "{}: {target}", path.display());
        }
    }
}
