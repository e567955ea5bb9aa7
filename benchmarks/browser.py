"""As much of a browser as the desk needs: cookies, forms, uploads and redirects."""

import gzip
import http.client
import re
from urllib.parse import urlencode


class Browser:
    def __init__(self, port, **headers):
        self._connection = http.client.HTTPConnection("127.0.0.1", port)
        self._headers = {"Accept-Encoding": "gzip", **headers}
        self._cookies, self.address = {}, ""

    def ask(self, path, form=None, statuses=(200, 204)):
        """The page that it ends on."""
        body = None if form is None else urlencode(form, doseq=True)
        return self.send(path, body, "application/x-www-form-urlencoded", statuses).decode()

    def send(self, path, body=None, kind="", statuses=(200, 204)):
        headers = self._headers | ({} if body is None else {"Content-Type": kind})
        self._connection.request("GET" if body is None else "POST", path, body, headers)
        response = self._connection.getresponse()
        data = response.read()
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self._cookies[cookie.partition("=")[0]] = cookie.partition(";")[0]
            self._headers["Cookie"] = "; ".join(self._cookies.values())
        if response.status == 303 and 200 in statuses:
            self.address = response.getheader("Location")
            return self.send(self.address)
        data = gzip.decompress(data) if response.getheader("Content-Encoding") else data
        if response.status not in statuses:
            raise SystemExit(f"{path}: {response.status} {words(data.decode())[:2000]}")
        return data

    def close(self):
        self._connection.close()


def hidden_fields(page):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))


def words(page):
    return " ".join(re.sub("<[^>]*>", " ", page.rpartition("</nav>")[2]).split())
