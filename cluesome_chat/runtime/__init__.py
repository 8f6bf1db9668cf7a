"""Everything that touches the world: config, connections, pacing, timers, storage. Internal."""
