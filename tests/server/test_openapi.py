import subprocess
import sys
from pathlib import Path

import schemathesis

from tests.server.samples import job, reviews


def test_the_api_keeps_to_its_document(server, client, tmp_path):
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json"),
        *("--header", f"Authorization: Bearer {client.key}", "--seed", "1", "--max-examples", "10"),
        *("--phases", "coverage,fuzzing", "--suppress-health-check", "all"),
        # Rules across fields (stars within their scale) are beyond a schema, so data that fits it may be refused.
        *("--checks", "all", "--exclude-checks", "positive_data_acceptance"),
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def test_results_keep_to_the_document(server, client):
    api = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    analysis = client.submit("/jobs", job(reviews(3), dimensions=["staff"]))
    entity = client.ended(analysis)["result"]["entity"]["id"]
    comparison = client.submit("/comparisons", {"entities": [entity], "dimensions": [{"text": "staff"}]})
    assert client.ended(comparison)["status"] == "done"
    for job_id in (analysis, comparison):
        api["/api/v1/jobs/{job_id}"]["GET"].validate_response(client.get(f"/jobs/{job_id}"))
    api["/api/v1/library"]["GET"].validate_response(client.get("/library"))
