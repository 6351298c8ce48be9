"""Pixels, the Bluetooth dice. Only `device.py` needs bleak, which is an optional extra."""
