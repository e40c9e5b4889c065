# Run in this folder with: promptfoo eval
# The echo provider returns the prompt, so this needs no model. The second test fails on purpose.
prompts: ["{{reply}}"]
providers: [echo]
defaultTest:
  assert:
    - type: python
      value: file://judge_assert.py
      config: { judge: concise.py, threshold: 0.8 }
tests:
  - vars: { reply: Your refund is on its way. }
  - vars:
      reply: >-
        Thank you so very much for reaching out to us today about your refund, which, after a long and careful
        review by several of our colleagues, we are now pleased to say is on its way.
