"""Put a report together."""
