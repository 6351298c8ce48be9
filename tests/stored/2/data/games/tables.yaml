tables:
  Salvage:
    dice: 2d6
    rows: {up to 5: Rust, 6+: A power cell}
