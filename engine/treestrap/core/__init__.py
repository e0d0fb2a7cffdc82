"""What every layer uses: text, messages, specifications, work, sheets and figures."""
