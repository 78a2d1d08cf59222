import pytest


@pytest.fixture
async def prague(stage):
    """A Black Death campaign with two characters."""
    await stage.play("""
        gm: /setup campaign name:Prague
        ann: /char new name:Greta class:Landsknecht quick:true
        bob: /char new name:Odo class:Doctor quick:true
    """)
    return stage
