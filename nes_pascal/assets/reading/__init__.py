"""What the readers share: their request, and the opening of pictures, JSON and XML."""
