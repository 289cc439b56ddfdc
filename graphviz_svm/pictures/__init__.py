"""The parts of pictures, and the sentences, that several views share. Like the views, they know no Qt."""
