//! `docs/summary.schema.json`. Every summary that any test reads through [`Sandbox::json`] is checked against it.

use std::sync::LazyLock;

use boon::{Compiler, SchemaIndex, Schemas};
use serde_json::{Value, json};

use crate::report::duel;
use crate::sandbox::{Sandbox, succeeds};

fn schema() -> Value {
    serde_json::from_str(include_str!("../docs/summary.schema.json")).unwrap()
}

static COMPILED: LazyLock<(Schemas, SchemaIndex)> = LazyLock::new(|| {
    let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
    compiler.add_resource("urn:brink:summary", schema()).unwrap();
    let index = compiler.compile("urn:brink:summary", &mut schemas).unwrap();
    (schemas, index)
});

/// Lists every place where `summary` breaks the schema.
pub(crate) fn validate(summary: &Value) -> Result<(), String> {
    let (schemas, index) = &*COMPILED;
    schemas.validate(summary, *index).map_err(|error| format!("{error:#}"))
}

/// Every object within `value`, each with its JSON pointer. Of a list, only the first entry is searched.
fn objects(value: &Value, pointer: String) -> Vec<(String, &Value)> {
    match value {
        Value::Object(entries) => {
            let inner =
                entries.iter().flat_map(|(key, of)| objects(of, format!("{pointer}/{key}")));
            inner.chain([(pointer.clone(), value)]).collect()
        }
        Value::Array(items) if !items.is_empty() => objects(&items[0], pointer + "/0"),
        _ => Vec::new(),
    }
}

#[test]
fn a_key_that_the_schema_lacks_is_refused_at_any_depth() {
    let run = duel(
        "games = 2000\nhandicap = { us = [0, 2], ussr = 2 }\nbidding.field = { 0 = 1 }
         measure.luck = true\nvariants.closer.lean = 3
         players = ['standard', { between = ['standard', 'random'] }]",
    );
    let both = Sandbox::new();
    succeeds(crate::sandbox::compare([&run.out(), &run.out()], Some(&both.out())));
    for summary in [run.json("summary.json"), both.json("summary.json")] {
        let objects = objects(&summary, String::new());
        assert!(objects.iter().any(|(pointer, _)| pointer == "/variants/0/simultaneous"));
        for (pointer, _) in objects {
            let mut changed = summary.clone();
            changed.pointer_mut(&pointer).unwrap()["undocumented"] = json!("text");
            assert!(validate(&changed).is_err(), "`{pointer}` takes any key");
        }
    }
}

#[test]
fn every_key_is_described_and_every_object_is_closed() {
    let schema = schema();
    let objects = objects(&schema, String::new());
    let with_keys = objects.iter().filter_map(|(at, of)| Some((at, of, of.get("properties")?)));
    for (pointer, object, keys) in with_keys {
        // A `_keys` definition is mixed into other objects, which close it.
        assert!(
            object["unevaluatedProperties"] == false || pointer.ends_with("_keys"),
            "{pointer}"
        );
        for (key, property) in keys.as_object().unwrap() {
            let description = property["description"].as_str().unwrap_or_default();
            assert!(!description.is_empty(), "`{key}` in {pointer} has no description");
        }
    }
}
