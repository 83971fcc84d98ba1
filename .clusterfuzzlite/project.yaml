# OSS-Fuzz also wants homepage, main_repo and primary_contact.
language: c
sanitizers:
  - address
  - undefined
  - memory
fuzzing_engines:
  - libfuzzer
  - afl
