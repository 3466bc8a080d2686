name:    "hello"
edition: 1
tags: Example: "hello"
