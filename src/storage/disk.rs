//! Storage on the desktop: files that are replaced whole or not at all.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::save::MOST_BYTES;

/// A file, and its companions: the same name with a suffix.
pub struct Shelf {
    path: PathBuf,
    lock: Option<File>,
}

impl Shelf {
    pub fn at(path: PathBuf) -> Self {
        Self { path, lock: None }
    }

    /// A file in the user's data folder.
    pub fn named(name: &str) -> Self {
        let folders = directories::ProjectDirs::from("", "", "burrowfield");
        Self::at(folders.map_or_else(PathBuf::new, |folders| folders.data_dir().into()).join(name))
    }

    /// Whether this process is the only writer. The system lets go when it ends, however it ends.
    pub(super) fn lock(&mut self) -> io::Result<bool> {
        if self.lock.is_none() {
            let file = File::create(self.prepared(".lock")?)?;
            match file.try_lock() {
                Ok(()) => self.lock = Some(file),
                Err(TryLockError::WouldBlock) => return Ok(false),
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
        Ok(true)
    }

    pub(super) fn has(&self, slot: &str) -> bool {
        self.path_of(slot).exists()
    }

    pub fn read(&self, slot: &str) -> io::Result<Option<Vec<u8>>> {
        match read_at_most(&self.path_of(slot), MOST_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some),
        }
    }

    pub fn write(&self, slot: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = AtomicWriteFile::open(self.prepared(slot)?)?;
        file.write_all(bytes)?;
        file.commit()
    }

    pub(super) fn copy(&self, from: &str, to: &str) -> io::Result<()> {
        let (mut original, mut file) =
            (File::open(self.path_of(from))?, AtomicWriteFile::open(self.path_of(to))?);
        io::copy(&mut original, &mut file)?;
        file.commit()
    }

    fn path_of(&self, slot: &str) -> PathBuf {
        let mut path = self.path.clone().into_os_string();
        path.push(slot);
        path.into()
    }

    fn prepared(&self, slot: &str) -> io::Result<PathBuf> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(self.path_of(slot))
    }
}

/// Reads one byte more than `limit` at most, so that a huge file is refused without being read.
pub fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Files that the player hands in and takes out.
pub mod exchange {
    use rfd::AsyncFileDialog;

    use super::*;

    /// `None` if the player thinks better of it.
    pub async fn pick() -> Option<io::Result<Vec<u8>>> {
        Some(read_at_most(AsyncFileDialog::new().pick_file().await?.path(), MOST_BYTES))
    }

    pub async fn offer(name: &str, bytes: Vec<u8>) -> Option<io::Result<()>> {
        let chosen = AsyncFileDialog::new().set_file_name(name).save_file().await?;
        Some(Shelf::at(chosen.path().into()).write("", &bytes))
    }
}
