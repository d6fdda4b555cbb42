"""`safeprop hil`: tests a flashed safe over its serial link."""
