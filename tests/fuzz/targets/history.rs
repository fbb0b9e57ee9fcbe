#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    dobbar_fuzz::history::check(input);
});
