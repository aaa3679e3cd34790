//! Keeping apart students whose ids clash.

use std::collections::HashMap;

use super::upload::Upload;
use crate::student::{StudentId, fingerprint};

/// Ids that clash, if only on a disk that ignores letter case, get a mark that depends on
/// nothing but their own entry, so that it is the same in every run.
pub fn make_ids_unique(class: &mut [Upload]) {
    let marks: [fn(usize, &Upload) -> String; 3] = [
        |_, upload| upload.files.first().map(|file| file.name.clone()).unwrap_or_default(),
        |_, upload| {
            let path = upload.files.first().and_then(|file| file.node.disk_path());
            format!("{} {path:?} {:?}", upload.origin, upload.student.aliases)
        },
        |index, _| index.to_string(),
    ];
    let plain_ids: Vec<_> = class.iter().map(|upload| upload.student.id.to_string()).collect();
    let mut seeds = vec![String::new(); class.len()];
    for mark in marks.iter().cycle() {
        let mut sharing: HashMap<_, Vec<_>> = HashMap::new();
        for (index, upload) in class.iter().enumerate() {
            sharing.entry(upload.student.id.as_ref().to_lowercase()).or_default().push(index);
        }
        let clashing: Vec<_> =
            sharing.into_values().filter(|all| all.len() > 1).flatten().collect();
        if clashing.is_empty() {
            break;
        }
        for index in clashing {
            seeds[index] += &mark(index, &class[index]);
            let marked = format!("{} ({})", plain_ids[index], &fingerprint(&seeds[index])[..4]);
            class[index].student.id = StudentId::from(marked.as_str());
        }
    }
    for (upload, plain_id) in class.iter_mut().zip(plain_ids) {
        if upload.student.id.as_ref() != plain_id {
            let entry = upload.files.first().map_or("", |file| &file.name);
            upload.student.notes.push(format!("one of several called {plain_id}: this is {entry}"));
            upload.student.aliases.push(plain_id);
        }
    }
}
