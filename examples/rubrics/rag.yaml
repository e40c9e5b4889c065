name: rag
description: Answers to a question, written from retrieved passages. The passages are the context, numbered [1], [2] and so on.
criteria:
  - name: supported
    description: Every claim is supported by the passages.
    weight: 50
  - name: answers
    description: Answers the question that was asked, or says plainly that the passages do not.
    weight: 30
  - name: cites
    description: Cites at least one passage by its number in square brackets, and only passages that exist.
    weight: 20
