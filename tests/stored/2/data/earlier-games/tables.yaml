tables:
  Salvage:
    dice: 2d6
    rows: {up to 5: Scrap, 6+: A power cell}
