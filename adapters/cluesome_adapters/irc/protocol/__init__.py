"""IRC's lines and names, and the connection's settings. Nothing here touches the network."""
