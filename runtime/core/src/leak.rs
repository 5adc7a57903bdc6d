//! The runtime's tables are `'static`, so what is linked stays for as long as the program runs.

pub fn value<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

pub fn slice<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(items.into_iter().collect())
}

pub fn text(text: &str) -> &'static str {
    Box::leak(text.into())
}

pub fn optional_text(optional: &Option<String>) -> Option<&'static str> {
    optional.as_deref().map(text)
}

pub fn texts(texts: &[String]) -> &'static [&'static str] {
    slice(texts.iter().map(|each| text(each)))
}
