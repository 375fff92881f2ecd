"""Work that no request asks for: deadlines, bot turns, webhook deliveries and tidying."""
