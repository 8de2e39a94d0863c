"""Particles, conjunctions, pronouns and other words that a reranker does not take for headwords."""

_LISTED = """
的 地 得 之 了 着 过 所 们 吗 呢 吧 啊 呀 嘛 啦 哦 等 和 与 及 以及 或 或者 而 并 并且 而且 但 但是 可是 不过
因为 所以 如果 虽然 即使 那么 然后 在 于 从 向 往 对 对于 关于 把 被 将 给 为 为了 以 由 按 按照 根据 通过 跟
同 比 自 至 是 就 也 都 还 又 才 很 更 最 不 没 已 已经 会 能 要 可以 这 那 这个 那个 这些 那些 这种 其 该 此
各 每 一 一个 一些 一种 个 我 你 您 他 她 它 我们 你们 他们
"""
FUNCTION_WORDS = tuple(_LISTED.split())
