//! A handout's manifests, cut down from the workspace's own.

use anyhow::{Context, Result};
use queens_checks::scheme::Scheme;
use queens_checks::steps::{self, STEPS};
use toml::{Table, Value};

use crate::embedded;

/// A tool's manifest, less the tests and benchmarks that stay behind.
pub(super) fn without_tests(manifest: &str) -> Result<String> {
    let mut manifest: Table = manifest.parse()?;
    let strip = |table: &mut Table| {
        table.retain(|key, _| !["dev-dependencies", "test", "bench", "example"].contains(&key))
    };
    if let Some(Value::Table(platforms)) = manifest.get_mut("target") {
        platforms.iter_mut().filter_map(|(_, platform)| platform.as_table_mut()).for_each(strip);
    }
    strip(&mut manifest);
    Ok(manifest.to_string())
}

/// The top manifest, whose plain `cargo test` runs what the scheme requires.
pub(super) fn workspace(scheme: &Scheme, tools: &[&str]) -> Result<String> {
    let mut top: Table = embedded::text("Cargo.toml").parse()?;
    top["workspace"]["members"] =
        ["exercises/*"].iter().chain(tools).copied().collect::<Vec<_>>().into();
    let required = steps::required(scheme).map(|step| format!("exercises/{}", step.name));
    top["workspace"]["default-members"] = required.collect::<Vec<_>>().into();
    // Cargo warns of a profile for a package that is not there.
    let stays_behind = |package: &str| {
        [env!("CARGO_PKG_NAME"), "queens-xtask"].contains(&package)
            || STEPS.iter().any(|&step| step.name == package && !scheme.has(step))
    };
    for (_, profile) in top["profile"].as_table_mut().context("no profiles")?.iter_mut() {
        if let Some(Value::Table(packages)) = profile.get_mut("package") {
            packages.retain(|package, _| !stays_behind(package));
        }
    }
    Ok(top.to_string())
}
