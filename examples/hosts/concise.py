"""The reply gets to the point in about twenty words."""

from judgec.kit import Case


def judge(case: Case) -> tuple[float, str] | None:
    words = len(str(case.response).split())
    if not words:
        return None
    return min(1.0, 20 / words), f"{words} words"
