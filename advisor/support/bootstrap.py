"""The script that an engine's interpreter runs: `bootstrap.py MODULE CHANNEL` calls that module's `main`.

It makes `advisor` importable without putting the folder around it on the path: that folder is usually
site-packages, whose other packages would shadow the engine's.
"""

import importlib
import importlib.util
import sys
from pathlib import Path

if __name__ == "__main__":
    here = Path(__file__).resolve().parent
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != here]
    spec = importlib.util.spec_from_file_location("advisor", here.parent / "__init__.py")
    assert spec and spec.loader
    sys.modules["advisor"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["advisor"])
    importlib.import_module(sys.argv[1]).main(int(sys.argv[2]))
