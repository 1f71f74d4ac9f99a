from measure import visaasm


def test_a_failure_counts_as_a_miss():
    assert visaasm.row("set", [0, -5, 6, None]) == "| set | 4 | 2 (50%) | 1 (25%) |"


def test_a_folder_without_cases_is_an_error(tmp_path, capsys):
    assert visaasm.main([str(tmp_path)]) == 2
    assert "no case" in capsys.readouterr().err
