from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from server import serving

from wenzi.user.store import Store
from wenzi.user.tables import Word


@pytest.fixture(scope="session")
def words(tmp_path_factory):
    folder = tmp_path_factory.mktemp("owner")
    markup = Word("<script>window.ran=1</script><img src=x onerror=ran=1>", "jiao ben ben", 20000)
    Store(folder).add([Word("秘蜜磁", "mi mi ci", 20000), markup])
    return folder


@pytest.fixture(scope="session")
def server(words, site):
    with serving(words, "--allow-origin", site) as server:
        yield server
    assert server.log == ""


@pytest.fixture(scope="session")
def site(site_folder):
    """Another origin, which serves the files of `site_folder`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site_folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site")
