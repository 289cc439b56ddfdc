import os

from threadpoolctl import threadpool_info, threadpool_limits

from graphviz_svm.cli import main


def test_an_export_runs_on_one_blas_thread(tmp_path, monkeypatch):
    (data := tmp_path / "points.csv").write_text("0.5,0.1,-1\n1.5,1.2,1\n2.5,1.7,1\n")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    with threadpool_limits(2):
        assert main(["export", str(data), "--output", str(tmp_path / "table.csv")]) == 0
        assert {pool["num_threads"] for pool in threadpool_info()} == {1}
    assert os.environ["OPENBLAS_NUM_THREADS"] == "1"
