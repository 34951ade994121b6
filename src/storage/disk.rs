//! Storage on the desktop: files that are replaced whole or not at all.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::{Claim, save::MOST_BYTES};

/// A file, and its companions: the same name with a suffix.
#[derive(Clone)]
pub struct SaveSlot {
    path: PathBuf,
}

/// While it lives, this process is the only writer. The system lets go when that ends, however it ends.
pub struct Lock {
    path: PathBuf,
    file: Handle,
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file with something in it is somebody's own, and only happens to have this name.
        if self.file.as_file().metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

impl SaveSlot {
    /// A link stands for the file that it leads to, even if that is not there yet.
    pub fn at(path: PathBuf) -> Self {
        const MOST_LINKS: usize = 40;
        let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        Self {
            path: std::iter::successors(Some(path), target)
                .take(MOST_LINKS)
                .last()
                .expect("it starts with one"),
        }
    }

    /// A file in the user's data folder.
    pub fn named(name: &str) -> Self {
        let folders = directories::ProjectDirs::from("", "", "burrowfield");
        Self::at(folders.map_or_else(PathBuf::new, |folders| folders.data_dir().into()).join(name))
    }

    /// Where it is, for a message.
    pub fn place(&self) -> String {
        self.path.display().to_string()
    }

    pub(super) fn claim(&self) -> io::Result<Claim> {
        self.change(".lock", |path| {
            let file = File::options().append(true).create(true).open(path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Ok(Claim::Taken),
                Err(TryLockError::Error(error)) => return Err(error),
            }
            // Its last holder may have removed this file just now, and a third window made another.
            let file = Handle::from_file(file)?;
            let is_current = Handle::from_path(path).is_ok_and(|current| current == file);
            Ok(if is_current { Claim::Mine(Lock { path: path.into(), file }) } else { Claim::Taken })
        })
    }

    pub(super) fn has(&self, suffix: &str) -> bool {
        self.path_of(suffix).exists()
    }

    pub(super) fn suffixes(&self) -> Vec<String> {
        let folder = self.path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(".".as_ref());
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let suffix_of =
            |file: fs::DirEntry| Some(file.file_name().to_string_lossy().strip_prefix(&*name)?.to_owned());
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(suffix_of).collect()
    }

    pub fn read(&self, suffix: &str) -> io::Result<Option<Vec<u8>>> {
        match read_at_most(&self.path_of(suffix), MOST_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some).map_err(|error| self.blame(error)),
        }
    }

    pub fn write(&self, suffix: &str, mut bytes: &[u8]) -> io::Result<()> {
        self.change(suffix, |path| replace(path, &mut bytes))
    }

    pub fn copy(&self, from: &str, to: &str) -> io::Result<()> {
        self.change(to, |path| replace(path, &mut File::open(self.path_of(from))?))
    }

    pub(super) fn remove(&self, suffix: &str) -> io::Result<()> {
        self.change(suffix, |path| fs::remove_file(path))
    }

    fn path_of(&self, suffix: &str) -> PathBuf {
        let mut path = self.path.clone().into_os_string();
        path.push(suffix);
        path.into()
    }

    fn change<T>(&self, suffix: &str, change: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        let folder = self.path.parent().map_or(Ok(()), fs::create_dir_all);
        folder.and_then(|()| change(&self.path_of(suffix))).map_err(|error| self.blame(error))
    }

    fn blame(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", self.place()))
    }
}

fn replace(path: &Path, contents: &mut impl Read) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    io::copy(contents, &mut file)?;
    file.flush()?;
    file.commit()
}

/// Reads one byte more than `limit` at most, so that a huge file is refused without being read.
pub fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
