"""A rater as a file of plain arrays: nothing in it can run as code."""

import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from facetlens.errors import InputError
from facetlens.rating.rater import OVERALL, Rater, default_vectorizer

FORMAT = 1
MOST_BYTES = 300_000_000
STACKS, PARTS = ("stackers_", "with_stars_"), ("coef_", "intercept_", "classes_")


def save(rater: Rater, path: Path) -> None:
    header = {
        "format": FORMAT,
        "levels": {facet: levels.tolist() for facet, levels in rater.levels_.items()},
        "terms": rater.vectorizer_.get_feature_names_out().tolist(),
    } | {
        stack: {
            facet: [getattr(model, part).tolist() for part in PARTS] for facet, model in getattr(rater, stack).items()
        }
        for stack in STACKS
    }
    buffer = io.BytesIO()
    np.savez_compressed(
        buffer,
        header=np.frombuffer(json.dumps(header).encode(), np.uint8),
        idf=rater.vectorizer_.idf_.astype(np.float16),
        coef=rater.coef_,
        step=rater.step_,
        intercept=rater.intercept_,
    )
    draft = path.with_name(path.name + ".part")
    draft.write_bytes(buffer.getvalue())
    draft.replace(path)


def load(path: Path) -> Rater:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise InputError(f"{path} unpacks to more than {MOST_BYTES // 10**6} MB, which no model does.")
        with np.load(path, allow_pickle=False) as arrays:
            header = json.loads(arrays["header"].tobytes())
            if header["format"] > FORMAT:
                raise InputError(f"{path} was trained by a newer FacetLens. Upgrade to use it.")
            return _rater(header, arrays)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read the model {path}: {error.strerror}.") from error
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        MemoryError,
        RecursionError,
        EOFError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise InputError(f"{path} is not a model from `facetlens train`, or is damaged.") from error


def _rater(header: dict[str, Any], arrays: Any) -> Rater:
    rater = Rater()
    rater.levels_ = {facet: _finite(levels) for facet, levels in header["levels"].items()}
    rater.vectorizer_ = default_vectorizer()
    rater.vectorizer_.vocabulary_ = {term: index for index, term in enumerate(header["terms"])}
    rater.vectorizer_.idf_ = _finite(arrays["idf"]).astype(np.float32)
    rater.coef_ = arrays["coef"].astype(np.int8, casting="safe", copy=False).reshape(len(header["terms"]), -1)
    rater.step_ = _finite(arrays["step"]).astype(np.float32).reshape(rater.coef_.shape[1])
    rater.intercept_ = _finite(arrays["intercept"]).reshape(rater.coef_.shape[1])
    for stack in STACKS:
        setattr(rater, stack, {facet: _stacker(*parts) for facet, parts in header[stack].items()})
    facets = rater.levels_.keys()
    if rater.stackers_.keys() != facets or not rater.with_stars_.keys() <= facets - {OVERALL}:
        raise ValueError("facets do not match")
    return rater


def _stacker(coef: Any, intercept: Any, classes: Any) -> LogisticRegression:
    stacker = LogisticRegression()
    stacker.coef_, stacker.intercept_, stacker.classes_ = _finite(coef), _finite(intercept), np.array(classes, int)
    return stacker


def _finite(values: Any) -> np.ndarray[Any, Any]:
    return np.asarray_chkfinite(values, float)
