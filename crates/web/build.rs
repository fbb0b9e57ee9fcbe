fn main() {
    // With these, crates/bundle can move parts of the core into files of their own.
    println!("cargo::rustc-link-arg-bin=dobbar-core=--emit-relocs");
}
