//! A named file and the code that makes it, so that only the files asked for are made.

/// Makes one file, or several that come from the same work.
pub struct Recipe {
    names: Vec<String>,
    make: Box<dyn Fn() -> Vec<Vec<u8>> + Send + Sync>,
}

impl Recipe {
    /// `name` is the file's path inside `assets`.
    pub fn new(
        name: impl Into<String>,
        make: impl Fn() -> Vec<u8> + Send + Sync + 'static,
    ) -> Self {
        Self::several([name.into()], move || vec![make()])
    }

    pub fn several(
        names: impl Into<Vec<String>>,
        make: impl Fn() -> Vec<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        Self { names: names.into(), make: Box::new(make) }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// Does the work, and gives each file's name and contents.
    pub fn files(&self) -> impl Iterator<Item = (&str, Vec<u8>)> {
        self.names().zip((self.make)())
    }
}
