"""Encounters around their fights: preparing, forecasts and logs."""
