//! Files that the player hands in and takes out, through the desktop's dialogs.

use std::{
    io,
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use rfd::{AsyncFileDialog, FileHandle};

use super::{SaveSlot, read_at_most, save::MOST_BYTES};

enum Answer {
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
}

/// `None` if the player thinks better of it.
pub async fn pick() -> io::Result<Option<Vec<u8>>> {
    match ask(|| AsyncFileDialog::new().pick_file()).await? {
        Answer::Chosen(path) => read_at_most(&path, MOST_BYTES).map(Some),
        Answer::Cancelled => Ok(None),
        Answer::NoDialog => {
            Err(io::Error::other("this desktop has no file dialog; installing zenity adds one"))
        }
    }
}

/// Returns where it went, or `None` if the player thinks better of it.
pub async fn offer(name: &str, bytes: Vec<u8>) -> io::Result<Option<String>> {
    let slot = SaveSlot::at(match ask(|| AsyncFileDialog::new().set_file_name(name).save_file()).await? {
        Answer::Chosen(path) => path,
        Answer::Cancelled => return Ok(None),
        Answer::NoDialog => unused_download(name)?,
    });
    slot.write("", &bytes).map(|()| Some(slot.place()))
}

async fn ask<F: Future<Output = Option<FileHandle>>>(open: impl FnOnce() -> F) -> io::Result<Answer> {
    static IS_OPEN: AtomicBool = AtomicBool::new(false);
    /// A dialog that never opened is reported just like Cancel, but sooner than anyone could press that.
    const TOO_SOON: Duration = Duration::from_millis(500);

    if IS_OPEN.swap(true, Ordering::Relaxed) {
        return Err(io::Error::other("a file dialog is already open"));
    }
    let (asked, chosen) = (Instant::now(), open().await);
    IS_OPEN.store(false, Ordering::Relaxed);
    Ok(match chosen {
        Some(file) => Answer::Chosen(file.into()),
        None if asked.elapsed() < TOO_SOON => Answer::NoDialog,
        None => Answer::Cancelled,
    })
}

fn unused_download(name: &str) -> io::Result<PathBuf> {
    let folders = directories::UserDirs::new()
        .ok_or_else(|| io::Error::other("there is no file dialog, and no home folder"))?;
    let folder = folders.download_dir().unwrap_or(folders.home_dir());
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let numbered = (2..).map(|copy: u32| format!("{stem}-{copy}.{ending}"));
    Ok([name.to_owned()]
        .into_iter()
        .chain(numbered)
        .map(|name| folder.join(name))
        .find(|path| !path.exists())
        .expect("there is no end of names"))
}
