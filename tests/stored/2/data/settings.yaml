name: medbay
samples: false
just_throw: true
pixels:
language: de
quick_keys: true
look:
  theme: deep-sea
  event: Spring run
