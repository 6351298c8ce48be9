"""The station's own certificate. Browsers share a phone's camera only with an HTTPS page.

Nobody vouches for it, so a phone warns before it goes on. It is kept in the data folder, since the
phone remembers the answer for as long as the certificate is the same.
"""

import ipaddress
import ssl
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from rules.errors import BadInput
from station.disk import write_whole

FILE_NAME = "certificate.pem"
LIFETIME = timedelta(days=820)
"""iOS refuses more than 825 days. It also asks for the key, name and usage that are given below."""


def tls_context(data: Path, host: str) -> ssl.SSLContext:
    """One that serves `host`, with a new certificate if the kept one does not suit."""
    path, name = data / FILE_NAME, _name_of(host)
    try:
        if not _suits(path, name):
            write_whole(path, _key_and_certificate(name), private=True)
        return _context(path)
    except OSError as error:
        raise BadInput(f"Cannot keep a certificate in {data}: {error.strerror}.") from error


def _context(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def _name_of(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _suits(path: Path, name: x509.GeneralName) -> bool:
    try:
        _context(path)
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, x509.ExtensionNotFound):
        return False
    return (
        name in names and kept.not_valid_before_utc < datetime.now(UTC) < kept.not_valid_after_utc
    )


def _key_and_certificate(name: x509.GeneralName) -> bytes:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    station = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Dice Station")])
    yesterday = datetime.now(UTC) - timedelta(days=1)  # The phone's clock may be behind.
    certificate = (
        x509.CertificateBuilder()
        .subject_name(station)
        .issuer_name(station)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(yesterday)
        .not_valid_after(yesterday + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([name]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)
