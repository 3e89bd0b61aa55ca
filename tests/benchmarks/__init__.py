"""Times the bot over loopback sockets against the floor. See docs/performance.md."""
