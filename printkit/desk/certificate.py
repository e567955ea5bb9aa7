"""A self-signed certificate, for the Chair on another device. Its key is never kept."""

import ssl
import tempfile
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

_VALID = timedelta(days=30)
"""It holds this long on both sides of today, since a device's clock may be wrong."""


class TlsCertificate(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str
    """The SHA-256 digest, as browsers show it."""


def make_certificate(ips: Iterable[str]) -> TlsCertificate:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "printkit desk")])
    hosts = [x509.IPAddress(ip_address(ip)) for ip in ("127.0.0.1", *ips)]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _VALID)
        .not_valid_after(now + _VALID)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.TemporaryDirectory() as folder:  # ssl reads a key only from a file.
        path = Path(folder, "desk.pem")
        path.write_bytes(private + certificate.public_bytes(pem))
        context.load_cert_chain(path)
    return TlsCertificate(context, certificate.fingerprint(hashes.SHA256()).hex(" ").upper())
